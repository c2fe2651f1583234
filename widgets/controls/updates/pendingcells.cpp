#include "controls/updates/pendingcells.h"

#include <QPainter>

#include <algorithm>

namespace inspeqt::detail {

bool isPending(const Row& row)
{
    return (row.hasPath() && row.handle().isPending())
        || (row.headingToggle && row.headingToggle->handle().isPending());
}

void showPendingValues(CellData& cell)
{
    for (PartData& part : cell.parts) {
        const PropertyHandle& handle = part.context.handle();
        std::vector<std::string> texts = handle.pendingTexts();
        if (texts.empty() || part.isDecoration())
            continue;
        if (part.kind == PartLook::Kind::CheckBox) {
            const auto ticked = std::ranges::count(texts, "true");
            part.checkState = ticked == 0     ? Qt::Unchecked
                : ticked == std::ssize(texts) ? Qt::Checked
                                              : Qt::PartiallyChecked;
            part.action = [isOn = part.checkState != Qt::Checked](const EditorContext& context) {
                return context.handle().setValue(isOn);
            };
        } else if (part.isTyped() && part.texts == handle.texts()) {
            // Any other field shows something else than its value's text, such as a size.
            part.setValues(std::move(texts));
        }
    }
}

void paintPending(QPainter& painter, const QRect& rect, const Theme& theme, const QColor& ground)
{
    QColor veil = ground;
    veil.setAlphaF(0.4F);
    painter.fillRect(rect, veil);
    const int dot = std::max(2, theme.unit / 8);
    for (int x = rect.left() + dot; x + dot <= rect.right(); x += 2 * dot)
        painter.fillRect(x, rect.bottom() + 1 - dot, dot, dot, theme.accent);
}

} // namespace inspeqt::detail
