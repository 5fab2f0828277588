"""The compiled searches of 10-20-30. The way in is `engine`."""
