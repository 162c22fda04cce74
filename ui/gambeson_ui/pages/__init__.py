"""The pages of a sheet. Each is built when it is first shown."""
