// The header must compile as C++11, also where it is wrapped as C headers often are.
extern "C" {
#include <misdeal/plugin.h>
}
