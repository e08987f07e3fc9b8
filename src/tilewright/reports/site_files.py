"""The files that every static site has, which publishing must know without rendering anything."""

GENERATOR_TAG = b'name="generator" content="Tilewright"'
INDEX_FILE, STYLE_FILE, SCRIPT_FILE = "index.html", "style.css", "refresh.js"
VERSION_FILE = "version.js"  # changes whenever any page does, and is polled by the script
COMMON_FILES = (INDEX_FILE, STYLE_FILE, SCRIPT_FILE, VERSION_FILE)
