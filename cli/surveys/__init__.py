"""The commands about a range of seeds. They are found in the same way as those in commands/."""
