"""One module a command: `NAME.py` defines `NAME`, and is imported only when it is needed."""
