//! Game and position files.
