parley_tests(parley::package)
