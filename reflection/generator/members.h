#pragma once

// Adds what is annotated inside a type to its description.

#include "generator/annotations.h"

namespace inspeqt::generator {

/// The annotations before one declaration. There are several where each branch of an #if has one.
struct Marks
{
    std::vector<Annotation> annotations;
    std::size_t first = 0;       ///< The first annotation's token.
    std::size_t declaration = 0; ///< The token after the last annotation.
};

/// These two add to a scope's `staticNames`: what is declared from a `static` on, and a type with
/// the enumerators that it lets out.
void noteStatic(Scope& scope, const Tokens& tokens, std::size_t keyword);
void noteType(Scope& parent, const Scope& type, const Tokens& tokens, std::size_t keyword,
              const TypeHead& head);

/// Each call throws a Fault for a declaration that cannot be reflected.
struct MemberScanner
{
    Source& source;
    const Tokens& tokens;
    AnnotationReader& reader;

    Marks readMarks(std::size_t first, detail::SpecifierSite site);
    /// The annotations as they apply to the declaration of a name: documented, and checked to be
    /// compiled only when it is.
    std::vector<Annotation> annotationsFor(const Marks& marks, std::size_t name,
                                           std::string_view ownDoc = {});

    void addProperties(ReflectedType& type, const Marks& marks);
    void addFunction(ReflectedType& type, const Marks& marks);
    void addEnumerators(ReflectedType& type, std::size_t body);

private:
    std::string docOf(const Declarator& declarator) const;
    void checkProperty(const Marks& marks, const MemberDeclaration& member,
                       const Declarator& declarator) const;
    /// "line 12", where one of the others has the item's name and is compiled with it.
    template <class Item>
    std::optional<std::string> lineOfNamesake(const std::vector<Item>& others,
                                              const Item& item) const
    {
        for (const Item& other : others) {
            if (other.name == item.name
                && tokens.conditions().overlap(other.annotation.branch, item.annotation.branch))
                return "line " + std::to_string(source.line(other.annotation.offset));
        }
        return std::nullopt;
    }
    std::vector<Parameter> readParameters(std::size_t bracket);
    Parameter readParameter(std::size_t first, std::size_t end);
    void checkEvent(const Function& function, const MemberDeclaration& member,
                    const Scope& owner) const;
    std::size_t addEnumerator(ReflectedType& type, std::size_t name);
};

} // namespace inspeqt::generator
