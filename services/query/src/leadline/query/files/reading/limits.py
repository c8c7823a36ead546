"""Beyond these a file is refused."""

COLUMNS = 1000
CELL_CHARACTERS = 1_000_000
LINE_CHARACTERS = 16_000_000
SHEET_CELLS = 50_000_000
WORKBOOK_MB = 1024
"""Unpacked."""
PACKING = 200
"""How many times smaller than its content a workbook may be. Real ones stay under 30."""
PARQUET_MB = 16_384
"""As text."""
DOUBTFUL_ROWS = 200_000
MEMORY_MB = 4096
