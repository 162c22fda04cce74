"""The frame around the pages: the header, the side panel, and the dialogs of one sheet."""
