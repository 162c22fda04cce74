"""The window: documents with undo, bound forms, pages and dialogs."""
