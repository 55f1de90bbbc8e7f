takt_test(library)
