"""Reports: the marks as sheets and pages, and the files that go back to the platform."""
