// Loads the modules that it is given, and lists every reflected type.

#include <inspeqt/property.h>

#include <cstdio>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

int main(int argc, char** argv)
{
    for (int i = 1; i < argc; ++i) {
#ifdef _WIN32
        const bool isLoaded = LoadLibraryA(argv[i]) != nullptr;
#else
        const bool isLoaded = dlopen(argv[i], RTLD_NOW) != nullptr;
#endif
        if (!isLoaded)
            return 1;
    }
    for (const inspeqt::Type* type : inspeqt::registeredTypes()) {
        for (const inspeqt::Property& property : type->properties())
            std::printf("%s: %s\n", type->name().c_str(), property.name().c_str());
    }
}
