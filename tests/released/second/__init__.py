"""What release 0.2.0 wrote. The files in files/ are never made again.

The batches were cut off in the middle of a row. Each `table-` file is what the card table kept in a browser's storage.
"""
