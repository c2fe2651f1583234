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
    return m_type.scope->isNamespace() || m_type.scope->functionNames.count(function.name) > 1;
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
    const Scope* scope = m_type.scope;
    while (!scope->isNamespace())
        scope = scope->parent;
    return *scope;
}

std::string FunctionWriter::scopeName(const std::string& id) const
{
    return m_names.tag + m_names.tables + "_Scope" + id;
}

void FunctionWriter::putScopes()
{
    m_output.forEach(m_type.functions, [this](const Function& function, const std::string& id) {
        if (isOverloaded(function) || !wordsToRepeat(function).empty())
            putScope(function, id);
    });
}

/// A class cannot be opened again, so a friend of it stands in: it has the base's names by
/// inheritance, and those of the class and of the classes round it by repetition.
void FunctionWriter::putMemberNames(const Function& function, const std::string& id)
{
    const std::size_t offset = function.annotation.offset;
    m_output.put("namespace inspeqt::detail {\nstruct " + scopeName(id)
                 + ";\ntemplate <>\nstruct Access<" + scopeName(id) + ">\n{");
    m_output.putAt(offset,
                   "    using Self = " + elaboratedName(*m_type.scope) + ";\n    struct Names"
                       + (m_names.base.empty() ? "" : " : " + m_names.base) + "\n    {");
    for (const std::string& word : wordsToRepeat(function)) {
        for (const Scope* scope = m_type.scope; !scope->isNamespace(); scope = scope->parent) {
            if (const auto found = scope->staticNames.find(word);
                found != scope->staticNames.end()) {
                m_output.putAt(offset, "        " + repeated(word, found->second, *scope));
                break;
            }
        }
    }
    m_output.put("    };\n};\n} // namespace inspeqt::detail");
}

void FunctionWriter::putScope(const Function& function, const std::string& id)
{
    std::string code = "struct " + scopeName(id);
    if (!m_type.scope->isNamespace()) {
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
    m_output.putAt(function.annotation.offset, inNamespace(enclosingNamespace(), code + "};"));
    m_output.resumeOwnLines();
}

std::string FunctionWriter::pointerTo(const Function& function, const std::string& id) const
{
    const std::string owner = m_type.scope->isNamespace() ? qualifiedName(*m_type.scope) : "Self";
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
    const bool needsObject = !function.isStatic && !m_type.scope->isNamespace();
    const std::string object =
        std::string("std::declval<") + (function.isConst ? "const " : "") + "Self&>().";
    const std::string call = (needsObject ? object : owner + "::") + function.name + '('
        + joined(arguments, "std::declval<", ">()", ", ") + ')';
    return "Overload<" + declaration + ">::" + (function.isConst ? "constant" : "plain")
        + "<decltype(" + call + (needsObject ? "), Self>(" : ")>(") + pointer + ')';
}

std::string FunctionWriter::thunkOf(const Function& function, const std::string& id) const
{
    const Scope& owner = *m_type.scope;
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
        const std::string type =
            "Signature" + id + "::Parameter<" + std::to_string(records.size()) + '>';
        std::string makeDefault = "nullptr";
        if (!parameter.defaultWords.empty()) {
            makeDefault = '&' + qualifiedName(enclosingNamespace()) + "::" + scopeName(id)
                + "::iqDefault_" + parameter.name + '<' + type + '>';
        } else if (!parameter.defaultArgument.empty()) {
            makeDefault = "&default" + own;
            m_output.putAt(function.annotation.offset,
                           "        static Value default" + own + "() { return " + type + "::keep("
                               + parameter.defaultArgument + "); }");
        }
        m_output.putSpecifiers(parameter.annotation, "Of" + own);
        records.push_back('{' + literal(parameter.name) + ", "
                          + specifiersName(parameter.annotation, "Of" + own) + ", " + makeDefault
                          + '}');
    }
    m_output.putAt(function.annotation.offset,
                   "        static_assert(Signature" + id
                       + "::count == " + std::to_string(records.size()) + ", "
                       + compilerText(function.name + ": a macro hides parameters; write them out")
                       + ");");
    m_output.putAt(function.annotation.offset,
                   "        static constexpr ParameterRecord parameters" + id + "[] = {"
                       + joined(records, "", ", ", "") + "{}};");
}

void FunctionWriter::putTables()
{
    if (m_type.functions.empty())
        return;
    m_output.forEach(m_type.functions, [this](const Function& function, const std::string& id) {
        const std::size_t offset = function.annotation.offset;
        m_output.putSpecifiers(function.annotation, "Of" + id);
        m_output.putAt(offset,
                       "        using Signature" + id + " = SignatureOf<decltype("
                           + pointerTo(function, id) + ")>;");
        putParameters(function, id);
        if (!function.isEvent())
            return;
        m_output.put("        static void thunk" + id
                     + "(void* context, Frame& frame, void* result)\n        {");
        m_output.putAt(
            offset,
            "            Signature" + id + "::callOn<" + (function.isConst ? "const " : "")
                + "Self>([](auto& self, auto&&... a) -> decltype(auto) { return self."
                + function.name
                + "_Implementation(static_cast<decltype(a)>(a)...); }, context, frame, result);");
        m_output.put("        }");
    });
    m_output.put("        static constexpr FunctionRecord functions[] = {");
    m_output.forEach(m_type.functions, [this](const Function& function, const std::string& id) {
        m_output.putAt(function.annotation.offset,
                       "            {" + literal(function.name) + ", "
                           + specifiersName(function.annotation, "Of" + id) + ", &Signature" + id
                           + "::Records<Tag>::record, parameters" + id + ", "
                           + thunkOf(function, id) + "},");
    });
    m_output.put("            {}};");
}

void FunctionWriter::putEvents()
{
    m_output.forEach(m_type.functions, [this](const Function& function, const std::string& id) {
        if (function.isEvent())
            putEvent(function, id);
    });
}

void FunctionWriter::putEvent(const Function& function, const std::string& id)
{
    const std::size_t offset = function.annotation.offset;
    const std::string tables =
        "::inspeqt::detail::Access<::inspeqt::detail::" + m_names.tag + ">::" + m_names.tables;
    const std::string signature = "Iq" + m_names.tables + "_Event" + id;
    std::vector<std::string> names;
    std::vector<std::string> declarations;
    std::vector<std::string> forwarded;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const std::string& name = names.emplace_back("argument" + std::to_string(i + 1));
        declarations.push_back(signature + "::Declared<" + std::to_string(i) + "> " + name);
        forwarded.push_back("static_cast<decltype(" + name + ")&&>(" + name + ')');
    }
    m_output.put("using " + signature + " = " + tables + "::Signature" + id + ';');
    m_output.putAt(offset,
                   "auto " + qualifiedName(*m_type.scope).substr(2) + "::" + function.name + '('
                       + joined(declarations, "", "", ", ") + (function.isConst ? ") const" : ")")
                       + " -> " + signature + "::Return\n{");
    m_output.putAt(
        offset,
        "    if (const auto* event = ::inspeqt::detail::overriddenEvent(::inspeqt::typeOf<" + tables
            + "::Self>(), " + literal(function.name) + "))");
    m_output.putAt(offset,
                   "        return ::inspeqt::detail::fire<" + signature + ">(*event, this"
                       + joined(names, ", ", "", "") + ");");
    m_output.putAt(offset,
                   "    return " + function.name + "_Implementation("
                       + joined(forwarded, "", "", ", ") + ");");
    m_output.resumeOwnLines();
    m_output.put("}\n");
}

} // namespace inspeqt::generator
