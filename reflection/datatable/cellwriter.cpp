#include "datatable/cellwriter.h"

#include "base/failure.h"
#include "base/names.h"
#include "edit/write/valuewriter.h"
#include "types/layout.h"
#include "values/capture.h"
#include "values/text/celltypes.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"
#include "values/text/valuetext.h"

#include <algorithm>
#include <map>

namespace inspeqt::detail {
namespace {

using Form = ValueTree::Form;
using Kind = CellSyntax::Kind;

/// One value that is being written.
struct Part
{
    const ValueTree& tree;
    const CellSyntax* old = nullptr;
    const ValueTree* blank = nullptr;
    bool isWholeCell = false;
};

std::string boolLike(bool truth, std::string_view sample)
{
    if (sample == "0" || sample == "1")
        return truth ? "1" : "0";
    return truthLike(truth, sample);
}

std::string enumLike(const std::string& text, std::string_view sample)
{
    const std::size_t colons = sample.substr(0, sample.find('|')).rfind("::");
    if (colons == std::string_view::npos || !isIdentifier(sample.substr(0, 1)))
        return text;
    std::string prefixed;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((i == 0 || text[i - 1] == '|') && isIdentifier(text.substr(i, 1)))
            prefixed += sample.substr(0, colons + 2);
        prefixed += text[i];
    }
    return prefixed;
}

/// Whether the cell has a member of this name as a fixed array: `Slots[0]=`.
bool hasIndexedKey(std::string_view cell, const std::string& key)
{
    for (std::size_t at = cell.find('[', key.size() + 1); at != std::string_view::npos;
         at = cell.find('[', at + 1)) {
        const char before = cell[at - key.size() - 1];
        if ((before == '(' || before == ',')
            && equalsIgnoringCase(cell.substr(at - key.size(), key.size()), key))
            return true;
    }
    return false;
}

/// Whether text with no quotes will still be taken for a string where there is no type.
bool staysText(std::string_view text)
{
    return isWord(text) && !truthOf(text) && !MarkEvidence().add(text);
}

/// A default value of the type, with the tree written into it; Form::Keep if that fails.
ValueTree completed(const ValueTree& tree)
{
    ValueTree whole;
    Value value(*tree.type);
    if (value.isValid()) {
        guarded([&] {
            const Root root{value.ref()};
            ValueWriter(root, AccessMode::Stored).write(root.object, tree);
            whole = captureForFile(root);
        });
    }
    return whole;
}

/// Returns the tree of one member, or null.
const ValueTree* memberTree(const ValueTree& tree, const Property& property)
{
    const auto found = std::ranges::find(tree.children, &property, &ValueTree::property);
    return found == tree.children.end() ? nullptr : &*found;
}

class CellWriter
{
public:
    explicit CellWriter(const CellWriteRequest& request)
        : m_request(request)
    {
    }

    CellSyntax write(const Part& part) const
    {
        CellSyntax piece = writeValue(part);
        piece.origin = part.old ? part.old->origin : 0;
        piece.key = part.old ? part.old->key : std::string();
        return piece;
    }

private:
    /// What the piece says in the place of `like`, so that the two can be compared.
    ValueTree read(const CellSyntax& piece, const ValueTree& like, bool* hasFaults = nullptr) const
    {
        std::vector<CellFault> faults;
        ValueTree tree = readCell(piece, *like.type, m_request.style, faults);
        tree.property = like.property;
        if (hasFaults)
            *hasFaults = !faults.empty();
        return tree;
    }

    CellSyntax writeValue(const Part& part) const
    {
        const Type& type = *part.tree.type;
        if (type.kind() == TypeKind::Optional && part.tree.form == Form::Held)
            return optional(part);
        const bool hasParts = type.kind() == TypeKind::Struct || isContainer(type);
        if (!hasParts || part.tree.form == Form::Keep)
            return leaf(part);

        CellSyntax opened;
        const CellSyntax* old = part.old;
        // What says nothing, or cannot be read at all, stays while the value has its default.
        if (bool hasFaults = false; old && isBlank(part)
            && read(*old, part.tree, &hasFaults).form == Form::Keep
            && !(hasFaults && m_request.dropsFaults))
            return *old;
        if (old && !old->hasParts()) {
            const bool opens =
                !old->text.empty() && guarded([&] { opened = parseBrackets(old->text); });
            old = opens ? &opened : nullptr;
        }
        const Part whole{part.tree, old, part.blank, part.isWholeCell};
        CellSyntax piece = type.kind() == TypeKind::Struct ? members(whole)
            : type.kind() == TypeKind::Map                 ? entries(whole)
                                                           : elements(whole);
        // With no type to tell, an empty list is known from an empty struct by having no brackets.
        const bool wasEmpty = part.old && part.old->kind == Kind::Empty;
        if (piece.kind == Kind::List && piece.parts.empty() && !m_request.isJson && part.old
            && (wasEmpty
                || (m_request.style.isInferred && (part.isWholeCell || !part.old->key.empty()))))
            return {};
        return piece;
    }

    static bool isBlank(const Part& part) { return part.blank && *part.blank == part.tree; }

    CellSyntax optional(const Part& part) const
    {
        const ValueTree& content = part.tree.children[0];
        const bool wasSet = part.old && read(*part.old, part.tree).form != Form::None;
        const bool hasDefault = part.blank && part.blank->form == Form::Held;
        const ValueTree blank = hasDefault ? part.blank->children[0]
                                           : completed(ValueTree::of(Form::Keep, *content.type));
        CellSyntax piece = write({content, wasSet ? part.old : nullptr, &blank, part.isWholeCell});
        if (piece.hasParts() || spelledNumberOps(*content.type))
            return piece;
        // What would read as unset, or as value text, is written as value text.
        const bool isCell = part.isWholeCell && !m_request.isJson;
        const CellSyntax asRead = isCell ? pieceOfCell(cellOfPiece(piece)) : piece;
        if (read(asRead, part.tree) == part.tree)
            return piece;
        return isScalar(*content.type) || isHolder(*content.type)
            ? CellSyntax::of(Kind::Word, treeText(part.tree, TextLevel::Nested))
            : CellSyntax::of(Kind::List);
    }

    CellSyntax leaf(const Part& part) const
    {
        if (part.old) {
            bool hasFaults = false;
            const ValueTree said = read(*part.old, part.tree, &hasFaults);
            if (said == part.tree)
                return respelled(part);
            if (said.form == Form::Keep && isBlank(part) && !(hasFaults && m_request.dropsFaults))
                return *part.old;
        }
        return fresh(part);
    }

    /// The old piece, which says the right value, as far as the format allows its spelling.
    CellSyntax respelled(const Part& part) const
    {
        const CellSyntax& old = *part.old;
        const Type& type = *part.tree.type;
        const bool isString = type.kind() == TypeKind::String;
        if (old.kind == Kind::Empty)
            return m_request.isJson && isString && !old.origin ? CellSyntax::of(Kind::Text) : old;
        if (isNumber(type) && m_request.isConversion) {
            const std::string_view text = trimmed(old.text);
            const bool hasMarks = old.kind == Kind::Cell || old.kind == Kind::Text;
            std::string plain =
                hasMarks ? plainNumber(text, m_request.style.mark) : std::string(text);
            return isPlainNumber(plain) ? CellSyntax::of(Kind::Number, std::move(plain))
                                        : fresh(part);
        }
        // Within brackets Unreal writes an enum with no quotes.
        if (type.kind() == TypeKind::Enum && m_request.isConversion && !m_request.isJson
            && !part.isWholeCell && isWord(old.text))
            return CellSyntax::of(Kind::Word, old.text);
        if (!old.isBare() || !m_request.isJson)
            return old;
        if (isString || type.kind() == TypeKind::Enum)
            return CellSyntax::of(Kind::Text, old.text);
        return fresh(part);
    }

    CellSyntax fresh(const Part& part) const
    {
        const Type& type = *part.tree.type;
        const bool isCell = part.isWholeCell && !m_request.isJson;
        if (part.tree.form == Form::None && (m_request.isJson || isCell))
            return {};
        std::string text = treeText(part.tree);
        std::string_view sample = part.isWholeCell ? m_request.sample : std::string_view();
        if (part.old && !part.old->text.empty())
            sample = trimmed(part.old->text);

        if (type.kind() == TypeKind::String)
            return isCell && !isMixedText(type) ? CellSyntax::of(Kind::Text, std::move(text))
                                                : string(part, std::move(text));
        const bool isSpelled = TypeData::of(type).spelling && !m_request.isJson;
        if (type.kind() == TypeKind::Bool) {
            const bool isAsIs = m_request.isJson || isSpelled;
            return CellSyntax::of(Kind::Bool, isAsIs ? text : boolLike(text == "true", sample));
        }
        if (isNumber(type)) {
            // JSON has no number for nan, inf and 007.
            const Kind kind = m_request.isJson && !isPlainNumber(text) ? Kind::Text : Kind::Number;
            if (!isCell || (isSpelled && m_request.style.isInferred))
                return CellSyntax::of(kind, std::move(text));
            return CellSyntax::of(
                kind, markedNumber(plainScalarText(part.tree.value.ref()), m_request.mark));
        }
        if (type.kind() == TypeKind::Enum) {
            text = enumLike(text, sample);
            const bool isText = m_request.isJson || (isCell ? !isPlainNumber(text) : !isWord(text));
            return CellSyntax::of(isText ? Kind::Text : Kind::Word, std::move(text));
        }
        return CellSyntax::of(
            m_request.isJson ? Kind::Text : Kind::Word,
            treeText(part.tree, part.isWholeCell ? TextLevel::Top : TextLevel::Nested));
    }

    /// In JSON and within brackets, where quotes tell a string from a number.
    CellSyntax string(const Part& part, std::string text) const
    {
        const CellSyntax* old = part.old;
        using Mixed = MixedText::Kind;
        const bool isMixed = isMixedText(*part.tree.type);
        std::optional<Mixed> kind =
            isMixed ? as<MixedText>(part.tree.value.ref().address()).kind : std::nullopt;
        // Typed text follows what it replaces. Among numbers, "n/a" stands in for one.
        if (!kind && old && old->hasParts() && m_request.style.isInferred)
            kind = Mixed::Parts;
        else if (!kind && old && old->kind == Kind::Text
                 && (!part.isWholeCell || isPlainNumber(old->text)))
            kind = Mixed::String;

        if (CellSyntax parts; kind == Mixed::Parts && guarded([&] { parts = parseBrackets(text); })
            && nestedText(parts) == text)
            return parts;
        if (kind == Mixed::String)
            return CellSyntax::of(Kind::Text, std::move(text));
        if (isMixed && (isPlainNumber(text) || text == "true" || text == "false")) {
            const Kind bare = isPlainNumber(text) ? Kind::Number : Kind::Bool;
            return CellSyntax::of(bare, std::move(text));
        }
        const bool isBare = !m_request.isJson && old && old->kind == Kind::Word
            && (staysText(text) || (isWord(text) && isWord(old->text) && !staysText(old->text)));
        return CellSyntax::of(isBare ? Kind::Word : Kind::Text, std::move(text));
    }

    /// A member that the old text left out stays out while it has its default.
    CellSyntax members(const Part& part) const
    {
        const Type& type = *part.tree.type;
        const auto blankOf = [&](const Property& property) {
            return part.blank ? memberTree(*part.blank, property) : nullptr;
        };
        CellSyntax piece = CellSyntax::of(Kind::Record);
        std::vector<const Property*> written;
        for (std::size_t i = 0; part.old && i < part.old->parts.size(); ++i) {
            const CellSyntax& old = part.old->parts[i];
            const Property* property = propertyOfPart(type, old, i);
            const ValueTree* member = property ? memberTree(part.tree, *property) : nullptr;
            piece.parts.push_back(member ? write({*member, &old, blankOf(*property)}) : old);
            if (old.key.empty() && property)
                piece.parts.back().key = memberKey(type, *property);
            written.push_back(property);
        }
        for (const ValueTree& member : part.tree.children) {
            const Part added{member, nullptr, blankOf(*member.property)};
            if (member.form == Form::Keep || (part.old && isBlank(added))
                || std::find(written.begin(), written.end(), member.property) != written.end())
                continue;
            piece.parts.push_back(write(added));
            CellSyntax& own = piece.parts.back();
            own.key = memberKey(type, *member.property);
            own.isIndexed = own.kind == Kind::List && !m_request.isJson
                && hasIndexedKey(m_request.sample, own.key);
        }
        return piece;
    }

    /// For each element, the old one that says the same; else the next of those that are left.
    std::vector<const CellSyntax*> counterparts(const Part& part) const
    {
        const std::vector<ValueTree>& elements = part.tree.children;
        std::vector<const CellSyntax*> found(elements.size());
        if (!part.old || part.old->kind != Kind::List || elements.empty())
            return found;
        const std::vector<CellSyntax>& olds = part.old->parts;
        std::multimap<std::string, const CellSyntax*> byValue;
        if (part.old->isIndexed) {
            for (std::size_t i = 0; i < std::min(olds.size(), found.size()); ++i)
                found[i] = &olds[i];
            return found;
        }
        for (const CellSyntax& old : olds)
            byValue.emplace(treeText(completed(read(old, elements[0]))), &old);
        std::vector<bool> isTaken(olds.size());
        for (std::size_t i = 0; i < elements.size(); ++i) {
            const std::string text = treeText(elements[i]);
            if (const auto same = byValue.lower_bound(text);
                same != byValue.end() && same->first == text) {
                found[i] = same->second;
                isTaken[static_cast<std::size_t>(same->second - olds.data())] = true;
                byValue.erase(same);
            }
        }
        std::size_t next = 0;
        for (const CellSyntax*& old : found) {
            while (next < olds.size() && isTaken[next])
                ++next;
            if (!old && next < olds.size())
                old = &olds[next++];
        }
        return found;
    }

    CellSyntax elements(const Part& part) const
    {
        CellSyntax piece = CellSyntax::of(Kind::List);
        const std::vector<ValueTree>& elements = part.tree.children;
        const std::vector<const CellSyntax*> olds = counterparts(part);
        const ValueTree blank = part.old && !elements.empty()
            ? completed(ValueTree::of(Form::Keep, *elements[0].type))
            : ValueTree();
        for (std::size_t i = 0; i < elements.size(); ++i) {
            // An element is read into the default's own, if that has one here.
            const bool hasOwn =
                part.blank && part.tree.form == Form::Elements && i < part.blank->children.size();
            piece.parts.push_back(
                write({elements[i], olds[i], hasOwn ? &part.blank->children[i] : &blank}));
        }
        piece.isIndexed = part.old && part.old->isIndexed && !m_request.isJson;
        // The end of a fixed array that the text left out stays out while it has its default.
        while (piece.isIndexed && part.tree.form == Form::Elements
               && !shapeOf(*part.tree.type).array->erase && part.blank
               && piece.parts.size() > part.old->parts.size()
               && piece.parts.size() <= part.blank->children.size()
               && elements[piece.parts.size() - 1] == part.blank->children[piece.parts.size() - 1])
            piece.parts.pop_back();
        return piece;
    }

    /// The old entries' values by the text of their keys.
    std::map<std::string, const CellSyntax*> oldEntries(const Part& part) const
    {
        std::map<std::string, const CellSyntax*> values;
        for (std::size_t i = 0; part.old && i < part.old->parts.size(); ++i) {
            const CellSyntax& entry = part.old->parts[i];
            const ValueTree key = ValueTree::of(Form::Keep, *part.tree.type->keyType());
            if (part.old->kind == Kind::Record)
                values[treeText(read(CellSyntax::of(Kind::Word, entry.key), key))] = &entry;
            else if (entry.parts.size() == 2)
                values[treeText(read(entry.parts[0], key))] = &entry.parts[1];
        }
        return values;
    }

    CellSyntax entries(const Part& part) const
    {
        CellSyntax piece = CellSyntax::of(m_request.isJson ? Kind::Record : Kind::List);
        const std::map<std::string, const CellSyntax*> olds = oldEntries(part);
        for (std::size_t i = 0; i + 1 < part.tree.children.size(); i += 2) {
            const ValueTree& key = part.tree.children[i];
            const auto old = olds.find(treeText(key));
            CellSyntax value =
                write({part.tree.children[i + 1], old == olds.end() ? nullptr : old->second});
            value.key = m_request.isJson ? treeText(key) : std::string();
            if (m_request.isJson) {
                piece.parts.push_back(std::move(value));
            } else {
                CellSyntax& pair = piece.parts.emplace_back(CellSyntax::of(Kind::List));
                pair.parts.push_back(write({key}));
                pair.parts.push_back(std::move(value));
            }
        }
        return piece;
    }

    const CellWriteRequest& m_request;
};

} // namespace

CellSyntax writeCell(const ValueTree& tree, const CellWriteRequest& request)
{
    return CellWriter(request).write({tree, request.old, request.blank, true});
}

} // namespace inspeqt::detail
