#include "generator/writer.h"

#include "generator/naming.h"

#include <algorithm>
#include <cstdint>
#include <iomanip>
#include <sstream>

namespace inspeqt::generator {
namespace {

/// A C++ literal that holds exactly these bytes, whatever character set the compiler assumes.
std::string literal(std::string_view text)
{
    constexpr std::size_t pieceLength = 2000; // MSVC limits the length of one piece
    std::string code = "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto c = static_cast<unsigned char>(text[i]);
        if (i > 0 && i % pieceLength == 0)
            code += "\" \"";
        if (c == '\n') {
            code += "\\n";
        } else if (c < ' ' || c > '~') {
            code += '\\';
            for (const int shift : {6, 3, 0})
                code += static_cast<char>('0' + ((c >> shift) & 7));
        } else {
            if (c == '"' || c == '\\' || (c == '?' && code.ends_with('?')))
                code += '\\';
            code += text[i];
        }
    }
    return code + '"';
}

/// For #line and static_assert, where the compiler itself reads the text and takes no octal
/// escapes.
std::string compilerText(std::string_view text)
{
    std::ostringstream code;
    code << std::quoted(text);
    return code.str();
}

std::string joined(const std::vector<std::string>& items, std::string_view before,
                   std::string_view after, std::string_view separator)
{
    std::string text;
    for (const std::string& item : items)
        text.append(text.empty() ? "" : separator).append(before).append(item).append(after);
    return text;
}

/// FNV-1a, which unlike std::hash is the same everywhere.
std::string fingerprint(std::string_view text)
{
    std::uint32_t hash = 2166136261U;
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    return std::to_string(hash);
}

/// One of the member functions that a property names.
struct Hook
{
    std::string key;
    std::string binder;
    std::vector<std::string> functions;
    bool prefersConst = true;
    std::string argument;
};

std::vector<Hook> hooksOf(const Property& property, const Scope& owner)
{
    const Metadata& specifiers = property.annotation.specifiers;
    const auto named = [&](std::string_view key) {
        return std::vector{std::string(specifiers.value(key))};
    };
    std::vector<Hook> hooks;
    if (specifiers.contains("Getter") || property.form == Property::Form::Getter)
        hooks.push_back({"Getter", "getter", getterNames(property, owner), true, ""});
    if (specifiers.contains("Setter"))
        hooks.push_back({"Setter", "setter", setterNames(property, owner), false, "Field"});
    if (specifiers.contains("OnChanged"))
        hooks.push_back({"OnChanged", "onChanged", named("OnChanged"), false, ""});
    if (specifiers.contains("Validator"))
        hooks.push_back({"Validator", "validator", named("Validator"), true, "const Field"});
    if (specifiers.contains("GetOptions"))
        hooks.push_back({"GetOptions", "options", named("GetOptions"), true, ""});
    return hooks;
}

/// Declared as it is, with any `const`.
std::string typeOf(const Property& property)
{
    if (property.form != Property::Form::Getter)
        return "decltype(Self::" + property.member + ')';
    return std::string("std::remove_cvref_t<decltype(std::declval<")
        + (property.isConst ? "const " : "") + "Self&>()." + property.member + "())>";
}

class Writer
{
public:
    Writer(const Header& header, const Source& source, const Conditions& conditions,
           const Destination& destination)
        : m_header(header)
        , m_source(source)
        , m_conditions(conditions)
        , m_destination(destination)
        , m_tag("Header" + fingerprint(destination.include))
    {
    }

    std::string run()
    {
        put("// Written by inspeqt-gen. The next build replaces any change.\n\n"
            "#ifdef IQ_QT_LIB\n#include <inspeqt/qttypes.h>\n#endif\n"
            "#include <inspeqt/detail/tables.h>\n");
        put("#include \"" + m_destination.include + "\"\n\nIQ_TABLES_BEGIN\n");
        forEachType([this](const ReflectedType& type) { putBaseAliases(type); });

        put("namespace inspeqt::detail {\nnamespace {\nstruct " + m_tag + ";\n} // namespace\n");
        put("template <>\nstruct Access<" + m_tag + ">\n{\n    using Tag = " + m_tag + ";\n");
        forEachType([this](const ReflectedType& type) { putType(type); });
        put("    static bool registerTypes()\n    {");
        forEachType([this](const ReflectedType&) {
            put("        registerType(" + m_tables + "::record);");
        });
        put("        return true;\n    }\n};\n");
        put("[[maybe_unused]] static const bool registered" + m_tag + " = Access<" + m_tag
            + ">::registerTypes();\n\n} // namespace inspeqt::detail\n\nIQ_TABLES_END");
        if (!m_destination.anchor.empty())
            put("\nIQ_ANCHOR(" + m_destination.anchor + ')');
        return std::move(m_code);
    }

private:
    void put(const std::string& lines)
    {
        m_code.append(lines).append("\n");
        m_lineCount += static_cast<std::size_t>(std::ranges::count(lines, '\n')) + 1;
    }

    /// The compiler reports what is wrong with this line at a place in the header.
    void putAt(std::size_t offset, const std::string& line)
    {
        put("#line " + std::to_string(m_source.line(offset)) + ' '
            + compilerText(m_destination.include));
        put(line);
    }

    void resumeOwnLines()
    {
        put("#line " + std::to_string(m_lineCount + 2) + ' ' + compilerText(m_destination.path));
    }

    template <class Write>
    void under(BranchId branch, Write write)
    {
        const std::vector<BranchId> chain = m_conditions.between(m_branch, branch);
        for (const BranchId level : chain)
            put(joined(m_conditions.directives(level), "", "", "\n"));
        const BranchId outer = m_branch;
        m_branch = chain.empty() ? outer : branch;
        write();
        m_branch = outer;
        for (std::size_t i = 0; i < chain.size(); ++i)
            put("#endif");
    }

    template <class Write>
    void forEachType(Write write)
    {
        std::size_t number = 0;
        for (const ReflectedType& type : m_header.types) {
            m_tables = "Type" + std::to_string(++number) + '_' + type.scope->name;
            under(type.annotation.branch, [&] { write(type); });
        }
    }

    /// Calls `write(item, id)` under each item's conditions.
    template <class Item, class Write>
    void forEach(const std::vector<Item>& items, Write write)
    {
        for (std::size_t i = 0; i < items.size(); ++i) {
            under(items[i].annotation.branch,
                  [&] { write(items[i], std::to_string(i + 1) + '_' + items[i].name); });
        }
    }

    std::string baseAlias(std::size_t index) const
    {
        return m_tag + m_tables + "_Base" + std::to_string(index + 1);
    }

    /// A base's name means what it meant in the header only inside the same namespace.
    void putBaseAliases(const ReflectedType& type)
    {
        const std::vector<BaseName> bases = baseNames(*type.scope, m_header);
        for (std::size_t i = 0; i < bases.size(); ++i) {
            if (!bases[i].context)
                continue;
            std::string code = "using " + baseAlias(i) + " = " + bases[i].code + ';';
            for (const Scope* scope = bases[i].context; scope->parent; scope = scope->parent)
                code = scope->keyword + ' ' + scope->name + " { " + code + " }";
            under(bases[i].clause->branch, [&] { putAt(bases[i].clause->offset, code); });
            resumeOwnLines();
        }
    }

    /// Returns the table's name, or nullptr.
    std::string putBases(const ReflectedType& type)
    {
        const std::vector<BaseName> bases = baseNames(*type.scope, m_header);
        if (bases.empty())
            return "nullptr";
        put("        static constexpr auto bases = baseRecords<Self, Tag");
        for (std::size_t i = 0; i < bases.size(); ++i) {
            const BaseName& base = bases[i];
            const std::string name =
                base.context ? qualifiedName(*base.context) + "::" + baseAlias(i) : base.code;
            under(base.clause->branch,
                  [&] { putAt(base.clause->offset, "            , " + name); });
        }
        put("        >();");
        return "bases.data()";
    }

    static std::string specifiersName(const Annotation& annotation, const std::string& id)
    {
        return annotation.specifiers.isEmpty() ? "nullptr" : "specifiers" + id;
    }

    void putSpecifiers(const Annotation& annotation, const std::string& id)
    {
        if (annotation.specifiers.isEmpty())
            return;
        put("        static constexpr SpecifierRecord " + specifiersName(annotation, id)
            + "[] = {");
        for (const auto& [key, value] : annotation.specifiers.entries())
            put("            {" + literal(key) + ", " + literal(value) + "},");
        put("            {}};");
    }

    void putHook(const Property& property, const Hook& hook)
    {
        const std::size_t offset = property.annotation.offset;
        const std::string message = property.name + ": " + hook.key + " needs a member function "
            + joined(hook.functions, "", hook.argument.empty() ? "()" : "(value)", " or ")
            + "; one that is not public needs IQ_BODY()";
        putAt(offset,
              "            const auto " + hook.binder + " = "
                  + (hook.prefersConst ? "constCallFirst(" : "firstCallable(")
                  + joined(hook.functions, "IQ_MEMBER_CALL(", ")", ", ") + ");");
        putAt(offset,
              "            static_assert(Accepts<decltype(" + hook.binder + "), Self"
                  + (hook.argument.empty() ? "" : ", " + hook.argument) + ">, "
                  + compilerText(message) + ");");
        putAt(offset, "            binder." + hook.binder + '(' + hook.binder + ");");
    }

    static bool needsBinder(const Property& property, const Scope& owner)
    {
        return property.form != Property::Form::Field || !hooksOf(property, owner).empty();
    }

    void putBinder(const Property& property, const Scope& owner, const std::string& id)
    {
        const std::size_t offset = property.annotation.offset;
        put("        static void bind" + id + "(PropertyHooks& hooks)\n        {");
        putAt(offset,
              "            using Field = std::remove_cv_t<" + typeOf(property)
                  + ">;\n            HookBinder<Self, Field> binder(hooks);");
        if (property.form == Property::Form::BitField) {
            const std::string store =
                "[](Self& self, Field value) { self." + property.member + " = value; }";
            putAt(offset,
                  "            binder.bitField([](const Self& self) -> Field { return self."
                      + property.member + "; }, " + (property.isConst ? "nullptr" : store) + ");");
        }
        for (const Hook& hook : hooksOf(property, owner))
            putHook(property, hook);
        put("        }");
    }

    std::string putProperties(const ReflectedType& type)
    {
        if (type.properties.empty())
            return "nullptr";
        forEach(type.properties, [&](const Property& property, const std::string& id) {
            putSpecifiers(property.annotation, id);
            if (property.isInUnion && property.form != Property::Form::Getter) {
                putAt(property.annotation.offset,
                      "        static_assert(std::is_trivially_copyable_v<" + typeOf(property)
                          + ">, "
                          + compilerText(property.name
                                         + ": a union does not tell which member it holds; "
                                           "use std::variant")
                          + ");");
            }
            if (needsBinder(property, *type.scope))
                putBinder(property, *type.scope, id);
        });
        put("        static constexpr PropertyRecord properties[] = {");
        forEach(type.properties, [&](const Property& property, const std::string& id) {
            const bool hasOffset = property.form == Property::Form::Field;
            putAt(property.annotation.offset,
                  "            propertyRecord<" + typeOf(property) + ", Tag>("
                      + literal(property.name) + ", "
                      + (hasOffset ? "offsetof(Self, " + property.member + ')' : "noOffset") + ", "
                      + specifiersName(property.annotation, id) + ", "
                      + (needsBinder(property, *type.scope) ? "&bind" + id : "nullptr") + "),");
        });
        put("            {}};");
        return "properties";
    }

    std::string putEnumerators(const ReflectedType& type)
    {
        if (type.enumerators.empty())
            return "nullptr";
        forEach(type.enumerators, [this](const NamedItem& enumerator, const std::string& id) {
            putSpecifiers(enumerator.annotation, id);
        });
        put("        static constexpr EnumeratorRecord enumerators[] = {");
        forEach(type.enumerators, [this](const NamedItem& enumerator, const std::string& id) {
            putAt(enumerator.annotation.offset,
                  "            {" + literal(enumerator.name) + ", static_cast<std::int64_t>(Self::"
                      + enumerator.name + "), " + specifiersName(enumerator.annotation, id) + "},");
        });
        put("            {}};");
        return "enumerators";
    }

    void putType(const ReflectedType& type)
    {
        const Scope& scope = *type.scope;
        put("    struct " + m_tables + "\n    {");
        putSpecifiers(type.annotation, "");
        // With its keyword, since a member or a function may have the type's name.
        putAt(type.annotation.offset,
              "        using Self = " + (scope.isNamedByTypedef ? "" : scope.keyword + ' ')
                  + qualifiedName(scope) + ';');
        const std::string bases = putBases(type);
        const std::string properties = putProperties(type);
        const std::string enumerators = putEnumerators(type);
        putAt(type.annotation.offset,
              "        static constexpr TypeRecord record = {" + literal(reflectedName(scope))
                  + ", &describeOwned<Self, Tag>, " + specifiersName(type.annotation, "") + ", "
                  + bases + ", " + properties + ", " + enumerators + "};");
        resumeOwnLines();
        put("    };\n");
    }

    const Header& m_header;
    const Source& m_source;
    const Conditions& m_conditions;
    const Destination& m_destination;
    const std::string m_tag;
    /// The struct that holds the tables of the type being written.
    std::string m_tables;
    BranchId m_branch = 0;
    std::string m_code;
    std::size_t m_lineCount = 0;
};

} // namespace

std::string writeCode(const Header& header, const Source& source, const Conditions& conditions,
                      const Destination& destination)
{
    return Writer(header, source, conditions, destination).run();
}

} // namespace inspeqt::generator
