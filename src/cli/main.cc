#include "cli/run.h"

int main(int argc, char** argv) { return wherein::RunCommandLine({argv + 1, argv + argc}); }
