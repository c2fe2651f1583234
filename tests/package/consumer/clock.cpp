#include "clock.h"

#include <cstdio>

int main()
{
    const inspeqt::Property* zone = inspeqt::typeOf<Clock>().findProperty("zone");
    if (!zone || zone->type().kind() != inspeqt::TypeKind::String)
        return 1;
    std::printf("%s has a string\n", Clock::staticMetaObject.className());
}
