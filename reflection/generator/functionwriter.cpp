#include "generator/functionwriter.h"

#include "generator/naming.h"
#include "types/specifierkeys.h"

namespace inspeqt::generator {
namespace {

/// Declares `name` again, with the meaning that it has in the class.
std::string repeated(const std::string& name, StaticName kind, const Scope& owner)
{
    const std::string original = qualifiedName(owner) + "::" + name;
    switch (kind) {
    case StaticName::Type:
        return "using " + name + " = " + original + ';';
    case StaticName::Constant:
        return "static constexpr auto " + name + " = " + original + ';';
    case StaticName::Variable:
        return "static constexpr auto& " + name + " = " + original + ';';
    default:
        return "template <class... A> static decltype(auto) " + name + "(A&&... a) { return "
            + original + "(static_cast<A&&>(a)...); }";
    }
}

} // namespace

bool FunctionWriter::isOverloaded(const Function& function) const
{
    // Any header may add overloads to a namespace.
    return type.scope->isNamespace() || type.scope->functionNames.count(function.name) > 1;
}

std::set<std::string> FunctionWriter::wordsToRepeat(const Function& function) const
{
    std::set<std::string> words;
    for (const Parameter& parameter : function.parameters) {
        words.insert(parameter.defaultWords.begin(), parameter.defaultWords.end());
        if (isOverloaded(function))
            words.insert(parameter.declarationWords.begin(), parameter.declarationWords.end());
    }
    return words;
}

const Scope& FunctionWriter::enclosingNamespace() const
{
    const Scope* scope = type.scope;
    while (!scope->isNamespace())
        scope = scope->parent;
    return *scope;
}

std::string FunctionWriter::scopeName(const std::string& id) const
{
    return tag + tables + "_Scope" + id;
}

void FunctionWriter::putScopes()
{
    output.forEach(type.functions, [this](const Function& function, const std::string& id) {
        if (isOverloaded(function) || !wordsToRepeat(function).empty())
            putScope(function, id);
    });
}

/// A class cannot be opened again, so a friend of it stands in: it has the base's names by
/// inheritance, and those of the class and of the classes round it by repetition.
void FunctionWriter::putMemberNames(const Function& function, const std::string& id)
{
    const std::size_t offset = function.annotation.offset;
    output.put("namespace inspeqt::detail {\nstruct " + scopeName(id)
               + ";\ntemplate <>\nstruct Access<" + scopeName(id) + ">\n{");
    output.putAt(offset,
                 "    using Self = " + elaboratedName(*type.scope) + ";\n    struct Names"
                     + (base.empty() ? "" : " : " + base) + "\n    {");
    for (const std::string& word : wordsToRepeat(function)) {
        for (const Scope* scope = type.scope; !scope->isNamespace(); scope = scope->parent) {
            if (const auto found = scope->staticNames.find(word);
                found != scope->staticNames.end()) {
                output.putAt(offset, "        " + repeated(word, found->second, *scope));
                break;
            }
        }
    }
    output.put("    };\n};\n} // namespace inspeqt::detail");
}

void FunctionWriter::putScope(const Function& function, const std::string& id)
{
    std::string code = "struct " + scopeName(id);
    if (!type.scope->isNamespace()) {
        putMemberNames(function, id);
        code += " : ::inspeqt::detail::Access<::inspeqt::detail::" + scopeName(id) + ">::Names";
    }
    code += " { ";
    std::vector<std::string> declarations;
    for (const Parameter& parameter : function.parameters) {
        declarations.push_back(parameter.declaration);
        if (!parameter.defaultWords.empty())
            code += "template <class IqParameter> static ::inspeqt::Value iqDefault_"
                + parameter.name + "() { return IqParameter::keep(" + parameter.defaultArgument
                + "); } ";
    }
    if (isOverloaded(function))
        code += "using IqDeclaration = void(" + joined(declarations, "", "", ", ") + "); ";
    output.putAt(function.annotation.offset, inNamespace(enclosingNamespace(), code + "};"));
    output.resumeOwnLines();
}

std::string FunctionWriter::pointerTo(const Function& function, const std::string& id) const
{
    const std::string owner = type.scope->isNamespace() ? qualifiedName(*type.scope) : "Self";
    std::string pointer = '&' + owner + "::" + function.name;
    if (!isOverloaded(function))
        return pointer;
    // Nothing is deduced from overloads that include a template, so the return type is given.
    const std::string declaration =
        qualifiedName(enclosingNamespace()) + "::" + scopeName(id) + "::IqDeclaration";
    std::vector<std::string> arguments;
    arguments.reserve(function.parameters.size());
    for (std::size_t i = 0; i < function.parameters.size(); ++i)
        arguments.push_back("SignatureOf<" + declaration + "*>::Declared<" + std::to_string(i)
                            + '>');
    const bool needsObject = !function.isStatic && !type.scope->isNamespace();
    const std::string object =
        std::string("std::declval<") + (function.isConst ? "const " : "") + "Self&>().";
    const std::string call = (needsObject ? object : owner + "::") + function.name + '('
        + joined(arguments, "std::declval<", ">()", ", ") + ')';
    return "Overload<" + declaration + ">::" + (function.isConst ? "constant" : "plain")
        + "<decltype(" + call + (needsObject ? "), Self>(" : ")>(") + pointer + ')';
}

std::string FunctionWriter::thunkOf(const Function& function, const std::string& id) const
{
    const Scope& owner = *type.scope;
    if (function.isEvent())
        return "&thunk" + id;
    if (!function.annotation.specifiers.flag(keys::CustomThunk)) {
        const std::string arguments =
            (owner.isNamespace() ? "<void, " : "<Self, ") + pointerTo(function, id) + '>';
        return "&thunkOf" + arguments + ", shortcutOf" + arguments + "()";
    }
    return '&' + (owner.isNamespace() ? qualifiedName(owner) : "Self")
        + "::" + thunkName(function, owner);
}

void FunctionWriter::putParameters(const Function& function, const std::string& id)
{
    std::vector<std::string> records;
    for (const Parameter& parameter : function.parameters) {
        const std::string own = id + '_' + parameter.name;
        const std::string record =
            "Signature" + id + "::Parameter<" + std::to_string(records.size()) + '>';
        std::string makeDefault = "nullptr";
        if (!parameter.defaultWords.empty()) {
            makeDefault = '&' + qualifiedName(enclosingNamespace()) + "::" + scopeName(id)
                + "::iqDefault_" + parameter.name + '<' + record + '>';
        } else if (!parameter.defaultArgument.empty()) {
            makeDefault = "&default" + own;
            output.putAt(function.annotation.offset,
                         "        static Value default" + own + "() { return " + record + "::keep("
                             + parameter.defaultArgument + "); }");
        }
        output.putSpecifiers(parameter.annotation, "Of" + own);
        records.push_back('{' + literal(parameter.name) + ", "
                          + specifiersName(parameter.annotation, "Of" + own) + ", " + makeDefault
                          + '}');
    }
    output.putAt(function.annotation.offset,
                 "        static_assert(Signature" + id
                     + "::count == " + std::to_string(records.size()) + ", "
                     + compilerText(function.name + ": a macro hides parameters; write them out")
                     + ");");
    output.putAt(function.annotation.offset,
                 "        static constexpr ParameterRecord parameters" + id + "[] = {"
                     + joined(records, "", ", ", "") + "{}};");
}

void FunctionWriter::putTables()
{
    if (type.functions.empty())
        return;
    output.forEach(type.functions, [this](const Function& function, const std::string& id) {
        const std::size_t offset = function.annotation.offset;
        output.putSpecifiers(function.annotation, "Of" + id);
        output.putAt(offset,
                     "        using Signature" + id + " = SignatureOf<decltype("
                         + pointerTo(function, id) + ")>;");
        putParameters(function, id);
        if (!function.isEvent())
            return;
        output.put("        static void thunk" + id
                   + "(void* context, Frame& frame, void* result)\n        {");
        output.putAt(
            offset,
            "            Signature" + id + "::callOn<" + (function.isConst ? "const " : "")
                + "Self>([](auto& self, auto&&... a) -> decltype(auto) { return self."
                + function.name
                + "_Implementation(static_cast<decltype(a)>(a)...); }, context, frame, result);");
        output.put("        }");
    });
    output.put("        static constexpr FunctionRecord functions[] = {");
    output.forEach(type.functions, [this](const Function& function, const std::string& id) {
        output.putAt(function.annotation.offset,
                     "            {" + literal(function.name) + ", "
                         + specifiersName(function.annotation, "Of" + id) + ", &Signature" + id
                         + "::Records<Tag>::record, parameters" + id + ", " + thunkOf(function, id)
                         + "},");
    });
    output.put("            {}};");
}

void FunctionWriter::putEvents()
{
    output.forEach(type.functions, [this](const Function& function, const std::string& id) {
        if (function.isEvent())
            putEvent(function, id);
    });
}

void FunctionWriter::putEvent(const Function& function, const std::string& id)
{
    const std::size_t offset = function.annotation.offset;
    const std::string ownTables =
        "::inspeqt::detail::Access<::inspeqt::detail::" + tag + ">::" + tables;
    const std::string signature = "Iq" + tables + "_Event" + id;
    std::vector<std::string> names;
    std::vector<std::string> declarations;
    std::vector<std::string> forwarded;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const std::string& name = names.emplace_back("argument" + std::to_string(i + 1));
        declarations.push_back(signature + "::Declared<" + std::to_string(i) + "> " + name);
        forwarded.push_back("static_cast<decltype(" + name + ")&&>(" + name + ')');
    }
    output.put("using " + signature + " = " + ownTables + "::Signature" + id + ';');
    output.putAt(offset,
                 "auto " + qualifiedName(*type.scope).substr(2) + "::" + function.name + '('
                     + joined(declarations, "", "", ", ") + (function.isConst ? ") const" : ")")
                     + " -> " + signature + "::Return\n{");
    output.putAt(offset,
                 "    if (const auto* event = ::inspeqt::detail::overriddenEvent(::inspeqt::typeOf<"
                     + ownTables + "::Self>(), " + literal(function.name) + "))");
    output.putAt(offset,
                 "        return ::inspeqt::detail::fire<" + signature + ">(*event, this"
                     + joined(names, ", ", "", "") + ");");
    output.putAt(offset,
                 "    return " + function.name + "_Implementation("
                     + joined(forwarded, "", "", ", ") + ");");
    output.resumeOwnLines();
    output.put("}\n");
}

} // namespace inspeqt::generator
