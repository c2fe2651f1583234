#include "values/text/untypedparser.h"

#include "base/failure.h"
#include "base/names.h"
#include "types/access.h"
#include "values/text/bracketreader.h"
#include "values/text/scalartext.h"

#include <algorithm>
#include <unordered_map>

namespace inspeqt::detail {
namespace {

/// The kind of the alternative that stands for null.
constexpr TypeKind nullKind = TypeKind::Struct;

/// The value that some text will replace, and how.
struct Destination
{
    /// What the variant holds; null if there is none.
    ObjectRef present;
    UntypedReading reading = UntypedReading::Replace;
    /// The kind that the text must give.
    const Type* required = nullptr;
};

class UntypedParser : BracketReader
{
public:
    UntypedParser(std::string_view text, const Type& variant, Path& path)
        : BracketReader(text, Dialect::Untyped)
        , m_variant(variant)
        , m_path(path)
    {
    }

    /// Returns the tree of what the variant is to hold.
    ValueTree readAll(const Destination& destination)
    {
        ValueTree tree = read(destination);
        peek();
        expectEnd("the value");
        return tree;
    }

    static ValueTree held(const Type& variant, ValueTree content)
    {
        const auto kinds = variant.alternatives();
        const auto index = std::ranges::find(kinds, content.type.get()) - kinds.begin();
        return ValueTree::held(variant, std::move(content), static_cast<std::size_t>(index));
    }

private:
    const Type& typeOfKind(TypeKind kind) const
    {
        return **std::ranges::find(m_variant.alternatives(), kind, &Type::kind);
    }

    /// The kind that the text must have, unless it says None or names a kind; null for any.
    static const Type* kindAt(const Destination& destination)
    {
        const Type* present = destination.present.type();
        const bool binds =
            destination.reading == UntypedReading::Amend && present && present->kind() != nullKind;
        return destination.required || !binds ? destination.required : present;
    }

    [[noreturn]] void mismatch(const Type& wanted, std::string_view found) const
    {
        const std::string name = untypedKindName(wanted);
        throwInvalidText(excerpt(found) + " is not " + (isContainer(wanted) ? "an " : "a ") + name);
    }

    ValueTree read(const Destination& destination)
    {
        const char first = peek();
        const std::size_t start = m_at;
        const Type* wanted = kindAt(destination);
        ValueTree tree;
        if (first == '"') {
            const std::string text = unquote(m_text, m_at);
            const bool converts = wanted && isScalar(*wanted);
            tree = ValueTree::scalar(
                parseScalar(text, converts ? *wanted : typeOfKind(TypeKind::String)));
        } else if (first == '(' || first == '[' || first == '{') {
            tree = list(destination);
        } else if (const Type* named = destination.required ? nullptr : takeKindName()) {
            return ofNamedKind(*named, destination);
        } else {
            return word(readWord(m_depth == 0 ? "" : ",)]}"), destination);
        }
        if (wanted && tree.type->kind() != wanted->kind())
            mismatch(*wanted, m_text.substr(start, m_at - start));
        return tree;
    }

    const Type* takeKindName()
    {
        for (const Type* kind : m_variant.alternatives()) {
            const std::string name = untypedKindName(*kind);
            if (rest().starts_with(name + '(')) {
                m_at += name.size();
                return kind;
            }
        }
        return nullptr;
    }

    ValueTree ofNamedKind(const Type& kind, const Destination& destination)
    {
        const Destination inner{destination.present, UntypedReading::Replace, &kind};
        if (isContainer(kind))
            return read(inner);
        expect('(');
        ++m_depth;
        ValueTree tree = read(inner);
        --m_depth;
        expect(')');
        return tree;
    }

    ValueTree word(std::string_view text, const Destination& destination) const
    {
        const Type* kind = kindAt(destination);
        const bool takesAnyText = kind && kind->kind() == TypeKind::String;
        const bool isNull = equalsIgnoringCase(text, "None") || text == "null"
            || (text.empty() && kind && kind->kind() == nullKind);
        if (isNull && !takesAnyText && (!destination.required || kind->kind() == nullKind))
            return ValueTree::of(TreeForm::Members, typeOfKind(nullKind));
        if (text.empty() && m_depth > 0 && !takesAnyText)
            throwInvalidText("a value is missing");
        if (kind && !isScalar(*kind))
            mismatch(*kind, text);
        if (!kind && isPlainNumber(text))
            kind = &typeOfKind(TypeKind::Real);
        else if (!kind && (text == "true" || text == "false"))
            kind = &typeOfKind(TypeKind::Bool);
        else if (!kind && destination.present && destination.present.type()->kind() != nullKind)
            return word(text, {destination.present, UntypedReading::Amend});
        return ValueTree::scalar(parseScalar(text, kind ? *kind : typeOfKind(TypeKind::String)));
    }

    /// Whether `name=` comes next.
    bool seesMember()
    {
        const std::size_t start = m_at;
        if (peek() == '"')
            unquote(m_text, m_at);
        else
            readWord("=,()[]{}\"");
        const bool found = peek() == '=';
        m_at = start;
        return found;
    }

    ValueTree list(const Destination& destination)
    {
        const char open = openList();
        const Type* likely = m_depth == 1 && !destination.required ? destination.present.type()
                                                                   : kindAt(destination);
        if (open == '{')
            return members({destination.present}, ':', '}');
        if (open == '(' && seesMember())
            return members(destination, '=', ')');
        if (open == '(' && likely && isKeyed(*likely) && (kindAt(destination) || peek() == ')'))
            return members({destination.present}, ',', ')');
        return elements(destination.present, open == '(' ? ')' : ']');
    }

    ValueTree readAt(PathStep step, const Destination& destination)
    {
        m_path.push_back(std::move(step));
        ValueTree tree = held(m_variant, read(destination));
        m_path.pop_back();
        return tree;
    }

    ValueTree elements(ObjectRef present, char close)
    {
        ValueTree tree = ValueTree::of(TreeForm::Elements, typeOfKind(TypeKind::Array));
        const std::size_t size =
            present && present.type()->kind() == TypeKind::Array ? containerSize(present) : 0;
        readItems(close, [&] {
            const std::size_t index = tree.children.size();
            Value temporary;
            const ObjectRef element =
                index < size ? contentOf(readElement(present, index, temporary)) : ObjectRef();
            tree.children.push_back(readAt(PathStep::element(index), {element}));
        });
        return tree;
    }

    /// Where the separator is a comma, each member is a pair in brackets, as in a map's text.
    ValueTree members(const Destination& destination, char separator, char close)
    {
        const Type& type = typeOfKind(TypeKind::Map);
        const bool isPresent = destination.present && isKeyed(*destination.present.type());
        const MapOps& ops = *shapeOf(isPresent ? *destination.present.type() : type).map;
        const void* present = isPresent ? destination.present.address() : nullptr;
        ValueTree tree = ValueTree::of(TreeForm::Entries, type);
        std::unordered_map<std::string, std::size_t> positions;
        const auto valueOf = [&](const std::string& name) -> ValueTree& {
            const auto [found, isNew] = positions.emplace(name, tree.children.size() + 1);
            if (isNew) {
                tree.children.push_back(ValueTree::scalar(makeString(*type.keyType(), name)));
                tree.children.push_back(ValueTree::of(TreeForm::Keep, m_variant));
            }
            return tree.children[found->second];
        };
        if (present && destination.reading == UntypedReading::Amend) {
            ops.forEach(present, nullptr, [&](const void* key, const void*) {
                valueOf(loadString({key, *type.keyType()}));
                return true;
            });
        }
        readItems(close, [&] {
            if (separator == ',')
                expect('(');
            const std::string name = peek() == '"'
                ? unquote(m_text, m_at)
                : std::string(readWord(std::string{separator, close}));
            expect(separator);
            ValueTree& value = valueOf(name);
            if (value.form != TreeForm::Keep)
                throw Failure(ResultKind::Duplicate, excerpt(name) + " is given twice");
            const void* old = present
                ? ops.find(present, makeString(*type.keyType(), name).ref().address())
                : nullptr;
            value = readAt(PathStep::member(name),
                           {old ? contentOf({old, m_variant}) : ObjectRef(), destination.reading});
            if (separator == ',')
                expect(')');
        });
        return tree;
    }

    const Type& m_variant;
    Path& m_path;
};

} // namespace

ValueTree parseUntypedText(std::string_view text, const Type& type, const Path& where,
                           ObjectRef current, TextLevel level, UntypedReading reading)
{
    const bool isVariant = isHolder(type);
    Path path = where;
    // A document's own C++ type is not that of the values inside it.
    const Type& container = isVariant ? *type.alternatives().back() : type;
    UntypedParser parser(text, *shapeOf(container).element, path);
    const ObjectRef present = innermost(current);
    if (present && present.type()->kind() == TypeKind::String && level == TextLevel::Top)
        return UntypedParser::held(type, ValueTree::scalar(makeString(*present.type(), text)));
    try {
        ValueTree content = parser.readAll({present, reading, isVariant ? nullptr : &type});
        if (isVariant)
            return UntypedParser::held(type, std::move(content));
        content.type = &type;
        return content;
    } catch (const Failure& failure) {
        throw Failure(failure.kind(), pathText(path), failure.what());
    }
}

} // namespace inspeqt::detail
