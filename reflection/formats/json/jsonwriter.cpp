#include "formats/json/jsonwriter.h"

#include "base/failure.h"
#include "formats/json/jsonstyle.h"
#include "formats/json/jsonview.h"
#include "values/path.h"

#include <utility>

namespace inspeqt::detail {

namespace {

/// What the enclosing container contributes to a value's layout.
struct WriteContext
{
    /// A value of the text at the same depth, which a new container may imitate.
    JsonValue model;
    /// The text has the enclosing container on one line.
    bool isCompact = false;
};

bool isFewNumbers(const JsonContainer& array)
{
    for (std::size_t i = 0; i < array.size(); ++i) {
        if (i >= 4 || array.at(i).value.kind() != JsonKind::Number)
            return false;
    }
    return true;
}

bool hasChildren(JsonValue value, JsonKind kind)
{
    return value && value.kind() == kind && value.begin() != value.end();
}

class Output
{
public:
    explicit Output(JsonValue root)
        : style(root)
    {
    }

    void write(const JsonSlot& slot, const WriteContext& context);

    void writeString(std::string_view string)
    {
        if (!canJsonHold(string))
            throw Failure("JSON cannot hold text that is not UTF-8");
        appendJsonString(text, string);
    }

    /// Writes the rest of a line, after a bracket or a comma.
    void finishLine(const JsonGap& gap)
    {
        text += gap.after;
        m_isInComment = gap.endsLine();
    }

    void writeDetached(const JsonGap& gap)
    {
        text += gap.detached;
        m_isInComment = m_isInComment || !gap.detached.empty();
    }

    void writeSpace(std::string_view space)
    {
        if (std::exchange(m_isInComment, false) && !hasLineEnd(space))
            text += std::string(style.lineEnd()) + indent();
        else
            text += space;
    }

    /// Returns the indentation of the present line.
    std::string indent() const
    {
        const std::size_t start = text.rfind(style.lineEnd().back()) + 1;
        return text.substr(start, text.find_first_not_of(" \t", start) - start);
    }

    const JsonStyle style;
    std::string text;
    Path path;

private:
    bool m_isInComment = false;
};

/// Puts a container together from its children, each with the gaps that it had in the text.
class ContainerWriter
{
public:
    ContainerWriter(Output& out, const JsonItem& item, const WriteContext& context)
        : m_out(out)
        , m_container(*item.container())
        , m_kind(item.kind())
        , m_context(context)
    {
        if (m_container.source() && m_container.source().kind() == m_kind) {
            m_gaps.emplace(m_container.source());
            m_sourceCount = m_gaps->childCount();
        }
        m_isPresent.resize(m_sourceCount);
        for (std::size_t position = 0, guess = 0; position < m_container.size(); ++position) {
            if (const std::optional<std::size_t> index = sourceIndex(position, guess)) {
                m_isPresent[*index] = true;
                guess = *index + 1;
            }
        }
    }

    void write()
    {
        checkJsonDepth(m_out.path.size() + 1);
        if (m_container.size() > 0)
            chooseStyle();
        m_out.text += m_kind == JsonKind::Object ? '{' : '[';
        const std::size_t inside = m_out.text.size();
        if (m_gaps)
            m_out.finishLine(m_gaps->gap(0));
        for (std::size_t position = 0; position < m_container.size();)
            position = writeChildren(position);
        writeOrphansBefore(m_sourceCount);

        const JsonGap last = m_gaps ? m_gaps->gap(m_sourceCount) : JsonGap();
        const bool wasEmpty = m_sourceCount == 0;
        if (last.notes.empty() && wasEmpty && m_container.size() > 0) {
            m_out.writeSpace(m_style.foot);
        } else if (!last.notes.empty() || wasEmpty || m_out.text.size() > inside) {
            m_out.writeSpace(last.space);
            m_out.text += last.notes;
        }
        m_out.text += m_kind == JsonKind::Object ? '}' : ']';
    }

private:
    std::optional<std::size_t> sourceIndex(std::size_t position, std::size_t guess) const
    {
        return m_gaps ? m_gaps->indexOf(m_container.originAt(position), guess) : std::nullopt;
    }

    void chooseStyle()
    {
        const JsonLayout layout = m_container.layout();
        const bool isOpenAndEmpty =
            m_gaps && m_sourceCount == 0 && hasLineEnd(m_container.source().spelling());
        const bool isShort = m_context.isCompact || layout == JsonLayout::OneLine
            || (layout == JsonLayout::LikeNeighbours && m_kind == JsonKind::Array
                && isFewNumbers(m_container));
        if (m_sourceCount > 0 || (!isOpenAndEmpty && hasChildren(m_context.model, m_kind))) {
            m_style = m_sourceCount > 0 ? m_out.style.around(*m_gaps, 0)
                                        : m_out.style.around(JsonGaps(m_context.model), 0);
            m_isCompact = !m_style.hasLines();
        } else if (isShort && !isOpenAndEmpty) {
            m_style = m_out.style.onOneLine();
            m_isCompact = m_context.isCompact;
        } else {
            m_style = m_out.style.onLines(m_out.indent());
        }
    }

    /// Writes the detached comments of the removed children that came right before this one.
    void writeOrphansBefore(std::size_t index)
    {
        std::size_t first = index;
        while (first > 0 && !m_isPresent[first - 1])
            --first;
        for (; first < index; ++first)
            m_out.writeDetached(m_gaps->gap(first));
    }

    /// Writes one child, and any that follow it just as in the text. Returns the next position.
    std::size_t writeChildren(std::size_t position)
    {
        const std::optional<std::size_t> index = sourceIndex(position, m_neighbour + 1);
        const JsonGap lead = index ? m_gaps->gap(*index) : JsonGap();
        const bool keepsSpace =
            index && ((*index == 0) == (position == 0) || !lead.detached.empty());
        if (m_sourceCount > 0 && !keepsSpace)
            m_style = m_out.style.around(*m_gaps, m_neighbour);
        if (index) {
            m_neighbour = *index;
            writeOrphansBefore(*index);
        }
        m_out.writeDetached(lead);
        m_out.writeSpace(keepsSpace          ? lead.space
                             : position == 0 ? m_style.first
                                             : m_style.separator);
        m_out.text += lead.notes;

        if (const JsonSlot* slot = m_container.slotAt(position)) {
            writeSlot(*slot, position);
        } else {
            const JsonValue first = m_container.originAt(position);
            for (; index && isNextAsInText(position); ++position)
                ++m_neighbour;
            const std::size_t end = m_container.originAt(position).endOffset();
            m_out.text += first.tree()->text().substr(0, end).substr(first.startOffset());
        }
        writeTail(index ? m_gaps->gap(m_neighbour + 1) : JsonGap(), position);
        checkJsonSize(m_out.text.size());
        return position + 1;
    }

    bool isNextAsInText(std::size_t position) const
    {
        return position + 1 < m_container.size() && m_neighbour + 1 < m_sourceCount
            && !m_container.slotAt(position + 1)
            && m_container.originAt(position + 1) == m_gaps->child(m_neighbour + 1);
    }

    void writeSlot(const JsonSlot& slot, std::size_t position)
    {
        const bool isMember = m_kind == JsonKind::Object;
        m_out.path.push_back(isMember ? PathStep::member(slot.key.name)
                                      : PathStep::element(position));
        if (isMember) {
            if (slot.hasOriginsKey())
                m_out.text += slot.origin.keySpelling();
            else
                m_out.writeString(slot.key.name);
            const std::string_view colon = slot.origin ? colonOf(slot.origin) : "";
            m_out.text += colon.empty() ? m_style.colon : colon;
        }
        m_out.write(slot, {modelFor(slot), m_isCompact});
        m_out.path.pop_back();
    }

    void writeTail(const JsonGap& tail, std::size_t position)
    {
        const bool needsComma = position + 1 < m_container.size() || m_style.hasTrailingComma;
        if (!isBlank(tail.beforeComma) || (needsComma && tail.hasComma))
            m_out.text += tail.beforeComma;
        else if (needsComma)
            m_out.text += m_style.beforeComma;
        if (needsComma)
            m_out.text += ',';
        m_out.finishLine(tail);
    }

    /// Returns the value of the text whose layout a new container in this slot should copy.
    JsonValue modelFor(const JsonSlot& slot) const
    {
        const JsonContainer* container = slot.value.container();
        if (!container)
            return {};
        if (hasChildren(slot.origin, slot.value.kind()))
            return slot.origin;
        if (m_sourceCount > 0) {
            // A member that has a layout of its own is of another type than its neighbour.
            const bool isAlike =
                m_kind == JsonKind::Array || container->layout() == JsonLayout::LikeNeighbours;
            return isAlike ? m_gaps->child(m_neighbour) : JsonValue();
        }
        if (!hasChildren(m_context.model, m_kind))
            return {};
        return m_kind == JsonKind::Object ? m_context.model.find(slot.key.name)
                                          : *m_context.model.begin();
    }

    Output& m_out;
    const JsonContainer& m_container;
    JsonKind m_kind;
    WriteContext m_context;
    std::optional<JsonGaps> m_gaps;
    std::size_t m_sourceCount = 0;
    std::vector<bool> m_isPresent;
    ContainerStyle m_style;
    bool m_isCompact = false;
    /// The child of the text that was last written.
    std::size_t m_neighbour = 0;
};

void Output::write(const JsonSlot& slot, const WriteContext& context)
{
    const JsonItem& item = slot.value;
    const JsonContainer* container = item.container();
    if (container && !container->isListed())
        text += container->source().spelling();
    else if (container)
        ContainerWriter(*this, item, context).write();
    else if (item.isScalarOf(slot.origin))
        text += slot.origin.spelling();
    else if (const auto* string = std::get_if<std::string>(&item.content))
        writeString(*string);
    else
        text += JsonView(item).spelling();
}

} // namespace

std::string writeJson(const JsonSlot& root)
{
    Output out(root.origin);
    const std::string_view source = root.origin ? root.origin.tree()->text() : "";
    out.text.reserve(source.size() + source.size() / 16);
    if (root.origin)
        out.text += source.substr(0, root.origin.offset());
    try {
        out.write(root, {});
    } catch (const Failure& failure) {
        throw Failure(failure.kind(), pathText(out.path), failure.what());
    }
    out.text += root.origin ? source.substr(root.origin.endOffset()) : out.style.lineEnd();
    checkJsonSize(out.text.size());
    checkJsonValueCount(out.text);
    return std::move(out.text);
}

} // namespace inspeqt::detail
