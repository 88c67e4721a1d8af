"""The commands, and all terminal input and output."""
