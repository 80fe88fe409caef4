"""What every other package builds on: errors, files, strings and drawing."""
