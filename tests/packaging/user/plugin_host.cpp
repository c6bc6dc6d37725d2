#include "expect.hpp"

bool plugin_draws();

int main() { expect(plugin_draws(), "a shared library draws"); }
