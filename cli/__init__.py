"""The `regicide` command: arguments in, text or JSON out."""
