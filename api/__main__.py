"""`python -m regicide`."""

from regicide.cli import main

if __name__ == "__main__":
    main()
