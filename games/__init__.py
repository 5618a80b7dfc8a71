"""Games with an opponent. They reach the search through its public protocol alone."""
