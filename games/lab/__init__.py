"""The search lab: step through any search, compare two, practise and teach."""
