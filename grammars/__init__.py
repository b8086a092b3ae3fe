"""The shipped models, installed as `tsg.grammars`."""
