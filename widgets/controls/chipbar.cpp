#include "controls/chipbar.h"

#include "controls/styling/stylesheets.h"
#include "controls/theme.h"
#include "model/messages.h"

#include <QAbstractButton>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QStyle>

namespace inspeqt::detail {

namespace {

constexpr int mostLines = 3;
constexpr std::size_t mostChips = 24;

/// In a button's or a menu's text, "&" would mark a mnemonic.
QString literal(QString text)
{
    return text.replace(u'&', QLatin1String("&&"));
}

} // namespace

class Chip : public QAbstractButton
{
public:
    explicit Chip(QWidget* parent)
        : QAbstractButton(parent)
    {
        setCheckable(true);
        setFocusPolicy(Qt::NoFocus);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override
    {
        if (!m_size.isValid() || text() != m_measuredText) {
            const Theme theme(*this);
            m_measuredText = text();
            const int width =
                QFontMetrics(theme.smaller).size(Qt::TextShowMnemonic, text()).width();
            m_size = {std::min(width, 12 * theme.unit) + theme.unit + theme.gap, theme.fieldHeight};
        }
        return m_size;
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme theme(*this);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QColor atRest = isChecked() ? theme.accent : theme.border;
        painter.setPen(hasFocus() ? theme.text : underMouse() ? theme.hoverBorder : atRest);
        painter.setBrush(isChecked() ? theme.accent : theme.background);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), height() / 2.0,
                                height() / 2.0);
        painter.setPen(isChecked() ? theme.onAccent : theme.text);
        painter.setFont(theme.smaller);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextHideMnemonic,
                         painter.fontMetrics().elidedText(
                             text(), Qt::ElideRight, width() - theme.unit, Qt::TextShowMnemonic));
    }
    /// The bar moves the focus, and sets the state from the panel's filters.
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Space)
            QAbstractButton::keyPressEvent(event);
        else
            event->ignore();
    }
    void nextCheckState() override {}
    void changeEvent(QEvent* event) override
    {
        if (event->type() == QEvent::FontChange)
            m_size = {};
        QAbstractButton::changeEvent(event);
    }

private:
    mutable QString m_measuredText;
    mutable QSize m_size;
};

ChipBar::ChipBar(QWidget& owner, std::function<void(ValueFilters)> setValueFilters)
    : QWidget(&owner)
    , m_setValueFilters(std::move(setValueFilters))
    , m_all(new Chip(this))
    , m_more(new Chip(this))
    , m_modified(addValueChip(ModifiedValues))
    , m_mixed(addValueChip(MixedValues))
{
    setLook(*this, Look::Clear);
    // The bar is one stop for Tab; the arrow keys go from chip to chip.
    m_all->setFocusPolicy(Qt::TabFocus);
    connect(m_all, &Chip::clicked, this, [this] {
        parent()->setProperty("categoryFilter", QStringList());
        if (m_setValueFilters)
            m_setValueFilters({});
    });
    connect(m_more, &Chip::clicked, this, &ChipBar::showOverflow);
    retranslate();
}

QStringList ChipBar::categoryFilter() const
{
    return parent()->property("categoryFilter").toStringList();
}

Chip* ChipBar::addValueChip(ValueFilter filter)
{
    auto* chip = new Chip(this);
    connect(chip, &Chip::clicked, this, [this, filter] { m_setValueFilters(m_values ^ filter); });
    return chip;
}

void ChipBar::retranslate()
{
    m_all->setText(Tr::tr("All"));
    m_more->setText(Tr::tr("More…"));
    m_modified->setText(Tr::tr("Modified"));
    m_modified->setToolTip(Tr::tr("Show only what differs from its default"));
    m_mixed->setText(Tr::tr("Mixed"));
    m_mixed->setToolTip(Tr::tr("Show only what differs across the selection"));
}

void ChipBar::setCategories(const Categories& categories)
{
    Categories top;
    std::ranges::copy_if(categories, std::back_inserter(top),
                         [](const auto& category) { return !category.first.contains(u'|'); });
    if (top == m_categories)
        return;
    m_categories = std::move(top);
    const std::size_t count = std::min(m_categories.size(), mostChips);
    for (std::size_t i = m_categoryChips.size(); i < count; ++i) {
        m_categoryChips.push_back(new Chip(this));
        connect(m_categoryChips.back(), &Chip::clicked, this,
                [this, i] { choose(m_categories.at(i).first); });
    }
    for (std::size_t i = 0; i < count; ++i)
        m_categoryChips[i]->setText(literal(m_categories[i].second));
    arrange();
}

void ChipBar::showFilters(ValueFilters values, bool offersMixed)
{
    const QStringList filter = categoryFilter();
    m_values = values;
    offersMixed = offersMixed || values.testFlag(MixedValues);
    if (std::exchange(m_offersMixed, offersMixed) != offersMixed)
        arrange();
    m_all->setChecked(filter.isEmpty() && !values);
    m_modified->setChecked(values.testFlag(ModifiedValues));
    m_mixed->setChecked(values.testFlag(MixedValues));
    m_more->setChecked(false);
    for (std::size_t i = 0; i < m_categories.size(); ++i) {
        const bool isChosen = std::ranges::any_of(filter, [&](const QString& category) {
            return category.section(u'|', 0, 0) == m_categories[i].first;
        });
        if (i < m_shownCount)
            m_categoryChips[i]->setChecked(isChosen);
        else if (isChosen)
            m_more->setChecked(true);
    }
}

void ChipBar::choose(const QString& category)
{
    QStringList filter = categoryFilter();
    if (!QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier))
        filter = filter == QStringList(category) ? QStringList() : QStringList(category);
    else if (!filter.removeOne(category))
        filter += category;
    parent()->setProperty("categoryFilter", filter);
}

void ChipBar::showOverflow()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (std::size_t i = m_shownCount; i < m_categories.size(); ++i) {
        const QString name = m_categories[i].first;
        QAction* action =
            menu->addAction(literal(m_categories[i].second), this, [this, name] { choose(name); });
        action->setCheckable(true);
        action->setChecked(categoryFilter().contains(name));
    }
    menu->popup(m_more->mapToGlobal(m_more->rect().bottomLeft()));
}

std::vector<Chip*> ChipBar::chipsWith(std::size_t categoryCount) const
{
    std::vector<Chip*> chips = {m_all};
    std::copy_n(m_categoryChips.begin(), categoryCount, std::back_inserter(chips));
    if (categoryCount < m_categories.size())
        chips.push_back(m_more);
    if (m_setValueFilters)
        chips.push_back(m_modified);
    if (m_offersMixed)
        chips.push_back(m_mixed);
    return chips;
}

std::vector<QRect> ChipBar::flow(const std::vector<Chip*>& chips, const Theme& theme) const
{
    std::vector<QRect> places;
    QPoint next;
    for (const Chip* chip : chips) {
        const QSize size = chip->sizeHint().boundedTo({width(), QWIDGETSIZE_MAX});
        if (next.x() > 0 && next.x() + size.width() > width())
            next = {0, next.y() + theme.fieldHeight + theme.gap};
        places.emplace_back(next, size);
        next.rx() += size.width() + theme.gap;
    }
    return places;
}

void ChipBar::arrange()
{
    const Theme theme(*this);
    const int bottom = mostLines * (theme.fieldHeight + theme.gap);
    m_shownCount = std::min(m_categories.size(), mostChips);
    while (m_shownCount > 0 && flow(chipsWith(m_shownCount), theme).back().top() >= bottom)
        --m_shownCount;
    const std::vector<Chip*> shown = chipsWith(m_shownCount);
    const std::vector<QRect> places = flow(shown, theme);
    for (std::size_t i = 0; i < shown.size(); ++i)
        shown[i]->setGeometry(QStyle::visualRect(layoutDirection(), rect(), places[i]));
    for (QAbstractButton* chip : findChildren<QAbstractButton*>(Qt::FindDirectChildrenOnly))
        chip->setVisible(std::ranges::find(shown, chip) != shown.end());
    setFixedHeight(places.back().bottom() + 1);
}

void ChipBar::resizeEvent(QResizeEvent*)
{
    arrange();
    showFilters(m_values, m_offersMixed);
}

void ChipBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::LanguageChange)
        retranslate();
    if (event->type() == QEvent::LanguageChange || event->type() == QEvent::FontChange
        || event->type() == QEvent::LayoutDirectionChange)
        arrange();
}

void ChipBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) {
        event->ignore();
        return;
    }
    const std::vector<Chip*> shown = chipsWith(m_shownCount);
    const auto at =
        static_cast<std::size_t>(std::ranges::find(shown, focusWidget()) - shown.begin());
    const bool isOnwards = (event->key() == Qt::Key_Right) != isRightToLeft();
    shown[(at + (isOnwards ? 1 : shown.size() - 1)) % shown.size()]->setFocus(Qt::TabFocusReason);
}

} // namespace inspeqt::detail
