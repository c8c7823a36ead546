"""What a query means, worked out row by row in plain Python. It shares no code with the compiler."""
