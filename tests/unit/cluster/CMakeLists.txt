parley_tests(parley::cluster)
