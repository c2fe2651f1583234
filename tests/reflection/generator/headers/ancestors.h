#pragma once

#include <inspeqt/annotations.h>

// Those with no annotation stand between these and the classes of heroes.h.

namespace ancestors {

IQ_STRUCT()
struct Actor
{
    virtual ~Actor() = default;
    IQ_PROPERTY() int health = 100;
    IQ_FUNCTION() int heal(int amount) { return health += amount; }
};
IQ_STRUCT() struct Tagged { IQ_PROPERTY() int tag = 7; };

struct Padding { virtual ~Padding() = default; long long bytes[3] = {}; };
struct Body : Padding, Actor {};
struct Pawn : Body {};
struct Flier : Padding, virtual Actor {};
struct Swimmer : virtual Actor {};
struct Sealed : private Tagged {};
struct Left : Tagged {};
struct Right : Tagged {};
template <class Base> struct Named : Padding, Base {};

struct Late { int late = 3; };
struct Heir : Padding, Late {};

} // namespace ancestors
