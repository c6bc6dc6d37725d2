quadrille_add_tests(model quadrille::model)
