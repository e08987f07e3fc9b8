"""What the site does, whichever front end asks. Raw events, which hold every rack, stay in here."""
