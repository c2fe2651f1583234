#include "formats/typedjson.h"

#include "expression/scalartext.h"
#include "types/layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace inspeqt::detail {

namespace {

using Form = ValueTree::Form;

bool leadsOut(const ValueTree& tree)
{
    return tree.form == Form::Reference && !tree.referencePath();
}

/// Whether a pointer's or an optional's content, written bare, would read as said of the holder.
bool needsWrapping(const ValueTree& content)
{
    if (content.form == Form::Held && content.type->kind() != TypeKind::Variant)
        return needsWrapping(content.children.front());
    return content.form == Form::None || content.form == Form::Reference
        || content.form == Form::Keep;
}

/// Vectors and colours read best on one line.
bool isFewNumbers(const ValueTree& tree)
{
    return tree.children.size() <= 4
        && std::all_of(tree.children.begin(), tree.children.end(),
                       [](const ValueTree& child) { return child.type && isNumber(*child.type); });
}

bool hasTextKeys(const ValueTree& map)
{
    if (map.type->keyType()->kind() != TypeKind::String)
        return false;
    for (std::size_t i = 0; i < map.children.size(); i += 2) {
        if (!isValidUtf8(loadString(map.children[i].value.ref())))
            return false;
    }
    return true;
}

/// Lays out brackets, commas and indentation.
class JsonOutput
{
public:
    enum class Layout { Lines, OneLine };

    explicit JsonOutput(std::string_view lineEnd)
        : m_lineEnd(lineEnd)
    {
    }

    void open(char bracket, Layout layout)
    {
        m_levels.push_back({bracket == '{' ? '}' : ']', layout, true});
        checkJsonDepth(m_levels.size());
        m_indent += layout == Layout::Lines ? 2 : 0;
        m_text += bracket;
    }

    void close()
    {
        const Level level = m_levels.back();
        m_levels.pop_back();
        if (level.layout == Layout::Lines) {
            m_indent -= 2;
            if (!level.isEmpty)
                startLine();
        }
        m_text += level.closer;
    }

    /// Call it before each element.
    void next()
    {
        checkJsonSize(m_text.size());
        Level& level = m_levels.back();
        if (!std::exchange(level.isEmpty, false))
            m_text += level.layout == Layout::Lines ? "," : ", ";
        if (level.layout == Layout::Lines)
            startLine();
    }

    void key(std::string_view name)
    {
        next();
        string(name);
        m_text += ": ";
    }

    void string(std::string_view text) { appendJsonString(m_text, text); }
    void token(std::string_view spelling) { m_text += spelling; }

    /// Writes a member or an element of another document, with its tokens as they were spelled.
    void copy(JsonValue json)
    {
        next();
        if (!json.keySpelling().empty())
            m_text.append(json.keySpelling()).append(": ");
        if (json.kind() != JsonKind::Object && json.kind() != JsonKind::Array) {
            token(json.spelling());
            return;
        }
        const bool isOneLine = json.spelling().find('\n') == std::string_view::npos;
        open(json.spelling().front(), isOneLine ? Layout::OneLine : Layout::Lines);
        for (const JsonValue child : json)
            copy(child);
        close();
    }

    std::string finish()
    {
        m_text += m_lineEnd;
        checkJsonSize(m_text.size());
        return std::move(m_text);
    }

private:
    struct Level
    {
        char closer;
        Layout layout;
        bool isEmpty;
    };

    void startLine() { m_text.append(m_lineEnd).append(m_indent, ' '); }

    std::string_view m_lineEnd;
    std::string m_text;
    std::vector<Level> m_levels;
    std::size_t m_indent = 0;
};

class Writer
{
public:
    Writer(std::string_view lineEnd, Result& outcome)
        : m_out(lineEnd)
        , m_outcome(outcome)
    {
    }

    std::string writeDocument(const ValueTree& tree, const KeptMembers& kept)
    {
        write(tree, kept, Naming::WithType);
        return m_out.finish();
    }

private:
    using Layout = JsonOutput::Layout;
    enum class Naming { Plain, WithType };

    void warn(const std::string& cause)
    {
        m_outcome.addWarning(Result::failure(pathText(m_path), cause).message());
    }

    void warnOfPointer() { warn("the pointer leads out of the document, and is not saved"); }

    void write(const ValueTree& tree, const KeptMembers& kept, Naming naming = Naming::Plain)
    {
        if (tree.isIncomplete && tree.form == Form::Entries)
            warn("its entries are not saved, because a file cannot hold their keys");
        else if (tree.isIncomplete)
            warn("its class is not reflected, so it is saved as a "
                 + tree.children[0].type->name());
        switch (tree.form) {
        case Form::Keep:
        case Form::None:
            return m_out.token("null");
        case Form::Scalar:
            return writeScalar(tree.value.ref());
        case Form::Members:
            return writeStruct(tree, kept, naming);
        case Form::Elements:
            return writeArray(tree, kept);
        case Form::Entries:
            return writeEntries(tree, kept);
        case Form::Held:
            return writeHolder(tree, kept);
        case Form::Reference:
            return writeReference(tree, kept);
        }
    }

    void writeScalar(ObjectRef value)
    {
        const std::string text = scalarText(value);
        switch (value.type()->kind()) {
        case TypeKind::String:
            return isValidUtf8(text) ? m_out.string(text) : writeBytes(text);
        case TypeKind::Real:
            if (!(std::abs(loadReal(value)) <= std::numeric_limits<double>::max()))
                return m_out.string(text);
            // Other readers take -0 for an integer, and drop its sign.
            return m_out.token(text == "-0" ? "-0.0" : text);
        case TypeKind::Enum:
            if (text.empty() || text.find_first_not_of("-0123456789") != std::string::npos)
                return m_out.string(text);
            return m_out.token(text);
        default:
            return m_out.token(text);
        }
    }

    void writeBytes(std::string_view bytes)
    {
        constexpr std::string_view hex = "0123456789abcdef";
        std::string digits;
        for (const char character : bytes) {
            const auto byte = static_cast<unsigned char>(character);
            digits += {hex[byte / 16], hex[byte % 16]};
        }
        writeKeywordObject(keyword::bytes, digits);
    }

    void writeKeywordObject(std::string_view key, std::string_view text)
    {
        m_out.open('{', Layout::OneLine);
        m_out.key(key);
        m_out.string(text);
        m_out.close();
    }

    void writeUserKey(const std::string& key) { m_out.key(key.starts_with('$') ? '$' + key : key); }

    void writeStruct(const ValueTree& tree, const KeptMembers& kept, Naming naming)
    {
        const bool isShort = naming == Naming::Plain && kept.isEmpty() && isFewNumbers(tree);
        m_out.open('{', isShort ? Layout::OneLine : Layout::Lines);
        if (naming == Naming::WithType) {
            m_out.key(keyword::type);
            m_out.string(tree.type->name());
        }
        for (const ValueTree& member : tree.children) {
            const std::string& name = memberKey(*tree.type, *member.property);
            m_path.push_back(PathStep::member(name));
            if (leadsOut(member)) {
                warnOfPointer();
            } else if (member.form != Form::Keep) {
                writeUserKey(name);
                write(member, kept.child(name));
            }
            m_path.pop_back();
        }
        for (const JsonValue member : kept.members) {
            if (kept.type == tree.type)
                m_out.copy(member);
        }
        m_out.close();
    }

    void writeArray(const ValueTree& tree, const KeptMembers& kept)
    {
        m_out.open('[', isFewNumbers(tree) ? Layout::OneLine : Layout::Lines);
        m_path.push_back(PathStep::element(0));
        for (std::size_t index = 0; index < tree.children.size(); ++index) {
            m_path.back().index = index;
            m_out.next();
            write(tree.children[index], kept.child(kept.isEmpty() ? "" : std::to_string(index)));
        }
        m_path.pop_back();
        m_out.close();
    }

    void writeEntries(const ValueTree& tree, const KeptMembers& kept)
    {
        const bool isMap = tree.type->kind() == TypeKind::Map;
        const bool isObject = isMap && hasTextKeys(tree);
        m_out.open(isObject ? '{' : '[', Layout::Lines);
        for (std::size_t i = 0; i < tree.children.size(); i += isMap ? 2 : 1) {
            const ValueTree& key = tree.children[i];
            m_path.push_back(entryStep(key));
            const KeptMembers& inEntry = kept.child(m_path.back().text);
            if (leadsOut(key)) {
                warnOfPointer();
            } else if (isObject) {
                writeUserKey(m_path.back().text);
                write(tree.children[i + 1], inEntry);
            } else {
                m_out.next();
                if (isMap)
                    writePair(key, tree.children[i + 1], inEntry);
                else
                    write(key, inEntry);
            }
            m_path.pop_back();
        }
        m_out.close();
    }

    void writePair(const ValueTree& key, const ValueTree& value, const KeptMembers& kept)
    {
        m_out.open('[', Layout::OneLine);
        m_out.next();
        write(key, kept.child(KeptMembers::entryKey));
        m_out.next();
        write(value, kept);
        m_out.close();
    }

    void writeHolder(const ValueTree& tree, const KeptMembers& kept)
    {
        const ValueTree& content = tree.children.front();
        const bool isVariant = tree.type->kind() == TypeKind::Variant;
        if (!isVariant && !needsWrapping(content)) {
            write(content, kept,
                  isPolymorphicPointer(*tree.type) ? Naming::WithType : Naming::Plain);
            return;
        }
        m_out.open('{', Layout::OneLine);
        if (isVariant) {
            m_out.key(keyword::type);
            m_out.string(alternativeName(*tree.type, tree.alternative));
        }
        m_out.key(keyword::value);
        write(content, kept);
        m_out.close();
    }

    void writeReference(const ValueTree& tree, const KeptMembers& kept)
    {
        if (leadsOut(tree)) {
            warnOfPointer();
            m_out.token("null");
            return;
        }
        if (!kept.isEmpty())
            warn("the unknown keys here are not saved, since this is now a reference");
        writeKeywordObject(keyword::reference, *tree.referencePath());
    }

    JsonOutput m_out;
    Result& m_outcome;
    Path m_path;
};

} // namespace

std::string writeTyped(const ValueTree& tree, const KeptMembers& kept, std::string_view lineEnd,
                       Result& outcome)
{
    return Writer(lineEnd, outcome).writeDocument(tree, kept);
}

} // namespace inspeqt::detail
