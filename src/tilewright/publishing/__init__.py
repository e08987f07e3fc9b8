"""Mirrors the files of a static web site to a folder, or to a server by SFTP, FTPS or FTP."""
