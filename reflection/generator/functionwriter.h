#pragma once

// Writes the code that registers reflected functions.

#include "generator/output.h"

namespace inspeqt::generator {

/// Writes the functions of one type, in three parts of the file.
struct FunctionWriter
{
    Output& output;
    const ReflectedType& type;
    std::string tag;
    /// The struct that holds the type's tables.
    std::string tables;
    /// The first base; empty if there is none.
    std::string base;

    /// At file scope, before the tables. A default argument, and the types that tell overloads
    /// apart, are repeated as they were written, in a scope where their words mean the same.
    void putScopes();
    /// Inside the type's tables.
    void putTables();
    /// At file scope, after the tables: the bodies of native events.
    void putEvents();

private:
    bool isOverloaded(const Function& function) const;
    std::set<std::string> wordsToRepeat(const Function& function) const;
    const Scope& enclosingNamespace() const;
    std::string scopeName(const std::string& id) const;
    void putMemberNames(const Function& function, const std::string& id);
    void putScope(const Function& function, const std::string& id);

    std::string pointerTo(const Function& function, const std::string& id) const;
    std::string thunkOf(const Function& function, const std::string& id) const;
    void putParameters(const Function& function, const std::string& id);
    void putEvent(const Function& function, const std::string& id);
};

} // namespace inspeqt::generator
