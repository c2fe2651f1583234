#pragma once

#include <inspeqt/annotations.h>

// NOLINTBEGIN(bugprone-crtp-constructor-accessibility)
namespace bases {

// The core has names like these too.
IQ_STRUCT()
struct Base
{
    virtual ~Base() = default;
    IQ_PROPERTY() int id = 1;
};
IQ_STRUCT() struct Shape { IQ_PROPERTY() int sides = 3; };

namespace inner {
using Alias = Shape;
IQ_CLASS()
class Both : public Base, public Alias
{
public:
    IQ_PROPERTY() int own = 5;
};
IQ_STRUCT() struct Shape : bases::Shape {};
} // namespace inner

IQ_STRUCT() struct Top : virtual Base { IQ_PROPERTY() int top = 0; };
IQ_STRUCT() struct Bottom : virtual public Base { IQ_PROPERTY() int bottom = 0; };
IQ_STRUCT() struct Diamond : Top, Bottom {};

IQ_CLASS() class Private : Base, protected Shape {};

struct Middle : Shape { int unreflected = 0; };
IQ_STRUCT() struct Leaf : Middle { IQ_PROPERTY() int leaf = 0; };

template <class Derived, int Count>
struct Counted : Base {};
IQ_STRUCT() struct Curious : Counted<Curious, 2> {};

struct OtherMiddle : Shape {};
IQ_STRUCT() struct Twice : Middle, OtherMiddle { IQ_PROPERTY() int twice = 0; };

IQ_CLASS()
class Host
{
    IQ_BODY()
    IQ_STRUCT() struct Part { IQ_PROPERTY() int part = 0; };
    using Renamed = Shape;

public:
    IQ_STRUCT() struct Options { IQ_PROPERTY() int option = 0; };
    IQ_STRUCT() struct Wheel : Part, Renamed, Counted<Wheel, 4> {};
};

struct Guest : Host
{
    IQ_STRUCT() struct Extra : Options {};
};

} // namespace bases
// NOLINTEND(bugprone-crtp-constructor-accessibility)
