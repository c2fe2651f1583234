#pragma once

// The private data of Function, and the registry of functions.

#include "types/specifierkeys.h"
#include "types/typedata.h"

#include <inspeqt/functionbuilder.h>

#include <mutex>

namespace inspeqt::detail {

inline constexpr std::string_view returnValueName = "returnValue";

struct Parameter
{
    /// What an argument must be. All but the first are wildcards.
    enum class Takes : unsigned char { ItsType, Anything, Array, Map, Set };
    /// For a wildcard whose type depends on the container parameter at `leader`: which of that
    /// container's types it has, or has as elements.
    enum class Follows : unsigned char { Nothing, Element, Key, MapValue, KeyAndValue };

    bool isWildcard() const { return takes != Takes::ItsType; }
    bool isOut() const { return passing == Passing::Out; }

    /// As it is declared.
    const Type* type = nullptr;
    Passing passing = Passing::In;
    Takes takes = Takes::ItsType;
    Follows follows = Follows::Nothing;
    bool takesLiteral = false;
    bool isOptional = false;
    std::size_t leader = 0;
    std::string name;
    Metadata metadata;
    /// Where an optional parameter has none, the thunk gets a null argument.
    std::function<Value()> makeDefault;
};

struct IQ_REFLECTION_EXPORT FunctionData
{
    static const FunctionData& of(const Function& function) { return *function.d; }
    /// Makes the Function, which then lives for ever.
    static const Function& publish(std::unique_ptr<FunctionData> data, const Type* owner);

    /// Whether the function is declared to change nothing.
    bool isPure() const { return metadata.flag(keys::Pure) || metadata.flag(keys::BlueprintPure); }
    /// Null if there is none.
    const Parameter* findParameter(std::string_view parameter) const;

    const Function* self = nullptr;
    const Type* owner = nullptr;
    const Type* result = nullptr;
    Thunk thunk = nullptr;
    Shortcut shortcut;
    std::vector<Parameter> parameters;
    Receiver receiver = Receiver::None;
    bool hasWildcards = false;
    bool hasCustomThunk = false;
    bool isEvent = false;
    mutable std::atomic<int> overrideCount = 0;

    std::string name;
    std::string category;
    Metadata metadata;
    std::shared_ptr<void> callable;
    /// Only Qt's methods have overloads. A call takes the one that its arguments fit best.
    const Function* nextOverload = nullptr;

    /// The struct of the parameters, made on first use.
    mutable std::once_flag blockOnce;
    mutable const Type* block = nullptr;
};

using Functions = std::vector<const Function*>;

/// Gives the parameters the roles that the function's specifiers name. Throws Failure.
void assignRoles(FunctionData& function);

/// Gives a type its own functions, unless it has them already.
void addFunctions(const Type& type, const Functions& functions);
/// Has `make` give the functions of a foreign type system when they are first asked for, under the
/// registry's lock. The type's own function of the same name comes first.
IQ_REFLECTION_EXPORT void addForeignFunctions(const Type& type, std::function<Functions()> make);
void addGlobalFunction(const Function& function);
/// The functions that need neither an object nor a class name, sorted by name.
Functions globalFunctions();
/// Registers one of Inspeqt's own functions, with these further parameters; one in square brackets
/// may be left out. Throws std::logic_error for a mistake, even for a misspelt specifier.
IQ_REFLECTION_EXPORT void addBuiltIn(FunctionBuilder function,
                                     std::initializer_list<std::string_view> parameters = {});

/// The same for a custom thunk. `toolTip` must need no escapes.
template <class Declaration>
void addBuiltIn(const char* name, Thunk thunk, std::initializer_list<std::string_view> parameters,
                const std::string& specifiers, const char* toolTip)
{
    addBuiltIn(FunctionBuilder::custom<Declaration>(
                   name, thunk, specifiers + ", " + keys::ToolTip + " = \"" + toolTip + '"'),
               parameters);
}

/// Registers `length`, `arrayAdd` and the rest.
void registerLibrary();

} // namespace inspeqt::detail
