#include "controls/choicepopup.h"

#include "base/failure.h"
#include "controls/fieldedit.h"
#include "controls/slimscrollbar.h"
#include "controls/styling/stylesheets.h"
#include "model/messages.h"
#include "model/rowtext.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QPainter>
#include <QVBoxLayout>

namespace inspeqt::detail {

namespace {

/// A longer list scrolls, and shows its search field from the start.
constexpr int longestPlainList = 12;

/// Lower is better; negative for no match.
int rankOf(const CellChoice& choice, const QString& typed)
{
    for (const Qt::CaseSensitivity exactness : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        if (typed.compare(choice.label, exactness) == 0
            || typed.compare(choice.name, exactness) == 0)
            return exactness == Qt::CaseSensitive ? 0 : 1;
    }
    if (choice.label.startsWith(typed, Qt::CaseInsensitive))
        return 2;
    const bool isFound = choice.label.contains(typed, Qt::CaseInsensitive)
        || choice.name.contains(typed, Qt::CaseInsensitive);
    return isFound ? 3 : -1;
}

/// Paints a line of the list as the panel paints its rows.
class ChoiceDelegate final : public QAbstractItemDelegate
{
public:
    ChoiceDelegate(const Theme& theme, const ChoicePopup::Source& source, const bool& hasIcons,
                   QObject* parent)
        : QAbstractItemDelegate(parent)
        , m_theme(theme)
        , m_isChecklist(source.isChecklist)
        , m_hasIcons(hasIcons)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        const QRect& line = option.rect;
        const auto mirrored = [&](const QRect& rect) {
            return QStyle::visualRect(option.direction, line, rect);
        };
        if (option.state.testFlag(QStyle::State_Selected))
            m_theme.drawBox(*painter, line, m_theme.fill, {});
        const int side = m_theme.unit;
        const QRect box =
            mirrored({m_theme.gap, line.top() + (line.height() - side) / 2, side, side});
        const auto state = static_cast<Qt::CheckState>(index.data(Qt::CheckStateRole).toInt());
        if (m_isChecklist)
            m_theme.drawCheckBox(*painter, box, state, m_theme.accent, m_theme.hoverBorder);
        else if (state == Qt::Checked)
            m_theme.draw(*painter, Symbol::Tick, box, m_theme.fieldText);

        // The labels line up, also those that have no icon.
        const int step = side + m_theme.gap;
        if (m_hasIcons) {
            m_theme.draw(*painter, index.data(Qt::DecorationRole).value<QIcon>(),
                         mirrored({m_theme.gap + step, line.top(), side, line.height()}),
                         QIcon::Normal);
        }
        const int start = m_theme.gap + (m_hasIcons ? 2 : 1) * step;
        const QRect room = mirrored(line.adjusted(start, 0, -m_theme.gap, 0));
        painter->setPen(m_theme.fieldText);
        painter->drawText(
            room, Qt::AlignLeading | Qt::AlignVCenter | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, room.width()));
    }
    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override
    {
        return {0, m_theme.fieldHeight + m_theme.gap / 2};
    }

private:
    const Theme& m_theme;
    bool m_isChecklist;
    const bool& m_hasIcons;
};

} // namespace

ChoicePopup::ChoicePopup(Source source, const QString& typed, const QWidget& view)
    : m_source(std::move(source))
    , m_theme(view)
    , m_search(new QLineEdit(typed, this))
    , m_list(new QListWidget(this))
{
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::Base);
    setLook(*this, Look::Popup);
    setLook(*m_search, Look::Field);
    setLook(*m_list, Look::Label);
    if (sheetColorsOf(view))
        m_search->setTextMargins(QMargins() + m_theme.gap);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + m_theme.gap / 2);
    layout->setSpacing(0);
    layout->addWidget(m_search);
    layout->addWidget(m_list);

    m_search->setPlaceholderText(m_source.choices ? Tr::tr("Search") : m_source.prompt);
    m_search->setAccessibleName(m_source.prompt);
    m_search->installEventFilter(this);
    m_list->setAccessibleName(m_source.prompt);
    m_list->setFrameShape(NoFrame);
    m_list->setFocusProxy(m_search);
    m_list->setUniformItemSizes(true);
    m_list->setItemDelegate(new ChoiceDelegate(m_theme, m_source, m_hasIcons, m_list));
    m_list->setMinimumHeight(1);
    m_list->setMouseTracking(true);
    makeSlim(*m_list->verticalScrollBar());
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVisible(bool(m_source.choices));
    connect(m_search, &QLineEdit::textChanged, this, &ChoicePopup::narrow);
    connect(m_list, &QListWidget::entered, m_list, &QListWidget::setCurrentIndex);
    connect(m_list, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { choose(index.row()); });

    if (m_source.choices)
        m_choices = m_source.choices();
    narrow();
    setFocusProxy(m_search);
}

QSize ChoicePopup::sizeHint() const
{
    const int lines = std::min(static_cast<int>(m_choices.size()), longestPlainList);
    int width = 6 * m_theme.unit;
    for (std::size_t i = 0; i < m_choices.size() && i < 200; ++i)
        width = std::max(width, fontMetrics().horizontalAdvance(m_choices[i].label));
    const int search = std::min(m_search->maximumHeight(), m_search->sizeHint().height());
    return {std::min(width + (m_hasIcons ? 6 : 4) * m_theme.unit, 30 * m_theme.unit),
            lines * (m_theme.fieldHeight + m_theme.gap / 2) + search + m_theme.gap
                + 2 * frameWidth()};
}

void ChoicePopup::narrow()
{
    const QString typed = m_search->text().trimmed();
    m_shown.clear();
    int bestLine = 0;
    int bestRank = 4;
    for (std::size_t i = 0; i < m_choices.size(); ++i) {
        const int rank = typed.isEmpty() ? (m_choices[i].state == Qt::Checked ? 0 : 1)
                                         : rankOf(m_choices[i], typed);
        if (rank < 0)
            continue;
        if (rank < bestRank) {
            bestRank = rank;
            bestLine = static_cast<int>(m_shown.size());
        }
        m_shown.push_back(i);
    }
    m_list->clear();
    fill();
    m_list->setCurrentRow(bestLine);

    // The field keeps the focus while it has no height, so that typing always works.
    const bool isShort = m_source.choices && std::ssize(m_choices) <= longestPlainList;
    m_search->setMaximumHeight(isShort && m_search->text().isEmpty() ? 0 : QWIDGETSIZE_MAX);
    if (isVisible())
        resize(width(), sizeHint().height());
}

void ChoicePopup::fill()
{
    m_hasIcons = !std::ranges::all_of(m_choices, &QIcon::isNull, &CellChoice::icon);
    for (int line = 0; line < std::ssize(m_shown); ++line) {
        const CellChoice& choice = m_choices[m_shown[static_cast<std::size_t>(line)]];
        QListWidgetItem* item =
            line < m_list->count() ? m_list->item(line) : new QListWidgetItem(m_list);
        item->setText(choice.label);
        if (m_hasIcons)
            item->setIcon(choice.icon);
        item->setToolTip(plainToolTip(choice.toolTip));
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        item->setCheckState(choice.state);
    }
}

void ChoicePopup::choose(int line)
{
    if (line < 0 || line >= std::ssize(m_shown))
        return;
    const std::function<Result()> apply = m_choices[m_shown[static_cast<std::size_t>(line)]].apply;
    if (!m_source.isChecklist)
        close();
    m_source.run(apply);
    if (!isVisible())
        return;
    const std::size_t count = m_choices.size();
    tryRun([this] { m_choices = m_source.choices(); });
    if (m_choices.size() == count)
        fill();
    else
        narrow();
}

void ChoicePopup::submit()
{
    QString typed = m_search->text().trimmed();
    const int line = m_list->currentRow();
    const bool hasLine = line >= 0 && line < std::ssize(m_shown);
    if (m_source.isChecklist && typed.isEmpty()) {
        close();
    } else if (m_source.takeText && !typed.isEmpty() && (!hasLine || m_source.isChecklist)) {
        // Typing a flag gives the whole value, whatever it was; ticking is for Space and the mouse.
        if (hasLine)
            typed = m_choices[m_shown[static_cast<std::size_t>(line)]].label;
        close();
        m_source.run([&] { return m_source.takeText(typed); });
    } else if (hasLine) {
        choose(line);
        close();
    } else if (!typed.isEmpty()) {
        close();
        m_source.run([&] { return noSuchChoice(typed); });
    }
}

void ChoicePopup::finish()
{
    if (isVisible() && (m_wasSteered || !m_search->text().trimmed().isEmpty()))
        submit();
    close();
}

void ChoicePopup::changeEvent(QEvent* event)
{
    QFrame::changeEvent(event);
    if (event->type() == QEvent::StyleChange && parentWidget())
        m_theme = Theme(*parentWidget());
}

bool ChoicePopup::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return QFrame::eventFilter(watched, event);
    auto* key = static_cast<QKeyEvent*>(event);
    const int line = m_list->currentRow();
    const auto moveTo = [this](int wanted) {
        m_wasSteered = true;
        m_list->setCurrentRow(std::max(0, std::min(wanted, m_list->count() - 1)));
    };
    if (key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab) {
        finish();
        if (m_source.moveOn)
            m_source.moveOn(key->key() == Qt::Key_Tab
                            && !key->modifiers().testFlag(Qt::ShiftModifier));
        return true;
    }
    if (isEnterKey(*key))
        submit();
    else if (key->key() == Qt::Key_Space && m_search->text().isEmpty())
        choose(line);
    else if (key->key() == Qt::Key_Up || key->key() == Qt::Key_Down)
        moveTo(line + (key->key() == Qt::Key_Down ? 1 : -1));
    else if (key->key() == Qt::Key_PageUp || key->key() == Qt::Key_PageDown)
        moveTo(line + (key->key() == Qt::Key_PageDown ? longestPlainList : -longestPlainList));
    else
        return false;
    return true;
}

} // namespace inspeqt::detail
