#pragma once

// What the scanner finds in a header, and the writer turns into code.

#include "generator/declarations.h"

#include <inspeqt/metadata.h>

#include <deque>
#include <set>

namespace inspeqt::generator {

struct Annotation
{
    std::size_t offset = 0;
    BranchId branch = 0;
    Metadata specifiers;
};

/// A namespace or a type, annotated or not.
struct Scope
{
    bool isNamespace() const { return keyword.ends_with("namespace"); }

    Scope* parent = nullptr;
    /// "namespace", "inline namespace", "class", "struct", "union" or "enum".
    std::string keyword = "namespace";
    std::string name;
    bool isNamedByTypedef = false;
    bool isAnnotated = false;
    /// False for the `Outer` of `struct Outer::Inner` when another header defines it.
    bool isSeen = true;
    bool isTemplate = false;
    std::set<std::string, std::less<>> templateWords;
    std::vector<BaseClause> bases;
    std::multimap<std::string, Scope*, std::less<>> children;
    /// The nested types and aliases, and the words that stand before a bracket.
    std::set<std::string, std::less<>> typeNames;
    std::set<std::string, std::less<>> functionNames;
};

struct Property
{
    enum class Form { Field, BitField, Getter };

    Annotation annotation;
    std::string name;
    std::string member;
    Form form = Form::Field;
    bool isConst = false;
    bool isInUnion = false;
};

/// An enumerator or a function.
struct NamedItem
{
    Annotation annotation;
    std::string name;
};

struct ReflectedType
{
    Annotation annotation;
    const Scope* scope = nullptr;
    std::vector<Property> properties;
    std::vector<NamedItem> enumerators;
    std::vector<NamedItem> functions;
};

struct Header
{
    std::deque<Scope> scopes{1}; ///< The first is the global namespace.
    std::deque<ReflectedType> types;
    /// The names that `using` and `typedef` declare, in any scope.
    std::set<std::string, std::less<>> aliases;
};

} // namespace inspeqt::generator
