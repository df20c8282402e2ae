"""Each module turns a kind of file into a `Table`. None of them chooses a header or a column."""
