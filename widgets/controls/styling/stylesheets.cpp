#include "controls/styling/stylesheets.h"

#include "controls/theme.h"

#include <QAbstractItemView>
#include <QCoreApplication>
#include <QPainter>
#include <QPointer>
#include <QTimer>

#include <map>

namespace inspeqt::detail {

namespace {

constexpr const char* lookProperty = "inspeqtLook";
constexpr const char* declarationsProperty = "inspeqtDeclarations";

/// The panels that are under a style sheet now.
std::map<const QWidget*, SheetColors>& styledPanels()
{
    // Never destroyed, since a panel may outlive static objects.
    static auto* panels = new std::map<const QWidget*, SheetColors>;
    return *panels;
}

/// The view or the panel whose font and colours the widget shares.
const QWidget& lookSourceOf(const QWidget& widget)
{
    const QWidget* each = &widget;
    while (each->parentWidget() && !qobject_cast<const QAbstractItemView*>(each)
           && !styledPanels().contains(each))
        each = each->parentWidget();
    return *each;
}

QString fontDeclarations(const QFont& font)
{
    const QString size = font.pointSizeF() > 0 ? QStringLiteral("%1pt").arg(font.pointSizeF())
                                               : QStringLiteral("%1px").arg(font.pixelSize());
    return QStringLiteral("font-size: %1;").arg(size);
}

/// A thin thumb with no arrows, as makeSlim() draws it. "&" stands for the bar.
QString scrollBarRules(const Theme& theme, const QColor& ground, const QColor& text)
{
    return QStringLiteral(
               "&:vertical { width: %1px } &:horizontal { height: %1px }"
               "&::handle { background: %3; border: none; border-radius: %5px; margin: 2px }"
               "&::handle:hover, &::handle:pressed { background: %4 }"
               "&::handle:vertical { min-height: %2px; min-width: 0 }"
               "&::handle:horizontal { min-width: %2px; min-height: 0 }"
               "&::add-page, &::sub-page { background: none; border: none }"
               "&::add-line, &::sub-line, &::up-arrow, &::down-arrow, &::left-arrow, &::right-arrow"
               "{ width: 0; height: 0; margin: 0; background: none; border: none;"
               "  border-image: none; image: none }")
        .arg(2 * theme.gap + 1)
        .arg(theme.lineHeight)
        .arg(mixed(ground, text, 0.28F).name(), mixed(ground, text, 0.5F).name())
        .arg(std::max(0, theme.gap - 2));
}

QString rulesFor(const QWidget& widget, Look look, const QPalette& palette)
{
    const Theme theme(lookSourceOf(widget));
    const auto color = [&](QPalette::ColorRole role) {
        return palette.color(QPalette::Active, role);
    };
    const bool isField = look == Look::Field || look == Look::BareField || look == Look::TextBox;
    const QPalette::ColorRole ink = isField ? QPalette::Text : QPalette::WindowText;
    QString own = QStringLiteral("background: transparent; color: %1; border: none; margin: 0;"
                                 "padding: 0; border-radius: 0; border-image: none;"
                                 "selection-background-color: %2; selection-color: %3;")
                      .arg(color(ink).name(), color(QPalette::Highlight).name(),
                           color(QPalette::HighlightedText).name());
    QString others = QStringLiteral("&:disabled { color: %1 }")
                         .arg(palette.color(QPalette::Disabled, ink).name());
    // To Qt, a length of -1 is one that was never given.
    if (look != Look::Clear) {
        own += u"min-width: 1px; min-height: 0; max-width: -1px; max-height: -1px;"
               "width: -1px; height: -1px;";
    }
    if (look == Look::Ground || look == Look::View || look == Look::ScrollBar)
        own += QStringLiteral("background: %1;").arg(color(QPalette::Window).name());
    if (look == Look::Field || look == Look::Popup)
        own += QStringLiteral("background: %1;").arg(color(QPalette::Base).name());
    if (isField) {
        own += fontDeclarations(theme.font);
        others += u"& > QToolButton { min-width: 0; min-height: 0; margin: 0; padding: 0;"
                  "border: none }";
    }
    if (look == Look::TextBox) {
        own += u"border: 2px solid transparent;";
    } else if (look == Look::Popup) {
        own += QStringLiteral("border: 1px solid %1;").arg(theme.hoverBorder.name());
    } else if (look == Look::ScrollBar) {
        own += u"min-width: -1px; min-height: -1px;";
        others += scrollBarRules(theme, color(QPalette::Window), color(QPalette::WindowText));
    } else if (look == Look::View) {
        // The widgets of editors keep the host's look, but must fit their rows.
        others += u"& > #qt_scrollarea_viewport > * { min-width: 0; min-height: 0 }"
                  "& > #qt_scrollarea_viewport QLineEdit"
                  "{ min-height: 0; padding-top: 0; padding-bottom: 0 }";
    }
    own += widget.property(declarationsProperty).toString();
    return QStringLiteral("& { %1 } %2").arg(own, others);
}

QString sheetFor(const QWidget& widget, Look look, const QPalette& palette)
{
    QString rules = look == Look::Frameless
        ? QStringLiteral("& { border: none; padding: 0; margin: 0 }")
        : rulesFor(widget, look, palette);
    // The selector keeps the rules from menus, tooltips and dialogs, which are the host's to style.
    return rules.replace(u'&',
                         QStringLiteral("*[%1=\"%2\"]")
                             .arg(QLatin1String(lookProperty))
                             .arg(static_cast<int>(look)));
}

void applyLook(QWidget& widget)
{
    const QVariant look = widget.property(lookProperty);
    if (!look.isValid())
        return;
    const SheetColors* colors = sheetColorsOf(widget);
    const QString sheet =
        colors ? sheetFor(widget, static_cast<Look>(look.toInt()), colors->palette) : QString();
    if (sheet != widget.styleSheet())
        widget.setStyleSheet(sheet);
}

class SheetFollower final : public QObject
{
public:
    SheetFollower(QWidget& owner, QObject& context, std::function<void()> onChange)
        : QObject(&context)
        , m_owner(owner)
        , m_onChange(std::move(onChange))
    {
        m_timer.setSingleShot(true);
        m_timer.callOnTimeout(this, &SheetFollower::follow);
        owner.installEventFilter(this);
    }
    ~SheetFollower() override { styledPanels().erase(&m_owner); }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        switch (event->type()) {
        case QEvent::StyleChange:
        case QEvent::PaletteChange:
        case QEvent::FontChange:
        case QEvent::ParentChange:
        case QEvent::Polish:
            // Qt is still going through the widgets, and may not have reached the parents.
            if (isStyled() || hasStyleSheet(m_owner))
                m_timer.start();
            break;
        case QEvent::Resize:
            // A panel that is grabbed without being shown gets no other event in time.
            if (m_timer.isActive() && !m_owner.isVisible())
                follow();
            break;
        case QEvent::Show:
            if (m_timer.isActive() || !m_wereParentsPolished
                || isStyled() != hasStyleSheet(m_owner))
                follow();
            break;
        case QEvent::Paint:
            if (isStyled())
                QPainter(&m_owner).fillRect(m_owner.rect(), Theme(m_owner).background);
            break;
        default:
            break;
        }
        return false;
    }

private:
    bool isStyled() const { return styledPanels().contains(&m_owner); }

    void follow()
    {
        m_timer.stop();
        m_wereParentsPolished = m_owner.window()->testAttribute(Qt::WA_WState_Polished);
        if (hasStyleSheet(m_owner))
            styledPanels()[&m_owner] = readSheetColors(m_owner);
        else if (styledPanels().erase(&m_owner) == 0)
            return;
        applyLooks(m_owner);
        // Qt leaves a viewport the font of a sheet that has gone.
        for (const QAbstractScrollArea* area : m_owner.findChildren<QAbstractScrollArea*>()) {
            if (area->property(lookProperty).isValid())
                area->viewport()->setFont({});
        }
        // Views keep a Theme, which can change though their own sheet does not.
        for (QAbstractItemView* view :
             m_owner.findChildren<QAbstractItemView*>(Qt::FindDirectChildrenOnly)) {
            QEvent change(QEvent::StyleChange);
            QCoreApplication::sendEvent(view, &change);
        }
        m_onChange();
        m_owner.update();
    }

    QWidget& m_owner;
    std::function<void()> m_onChange;
    QTimer m_timer;
    /// Until they are, their palettes do not tell what the sheet says.
    bool m_wereParentsPolished = false;
};

} // namespace

void followStyleSheets(QWidget& owner, QObject& context, std::function<void()> onChange)
{
    new SheetFollower(owner, context, std::move(onChange));
}

const SheetColors* sheetColorsOf(const QWidget& widget)
{
    const auto& panels = styledPanels();
    for (const QWidget* each = &widget; each && !panels.empty(); each = each->parentWidget()) {
        if (const auto panel = panels.find(each); panel != panels.end())
            return &panel->second;
    }
    return nullptr;
}

QPalette paletteOf(const QWidget& widget)
{
    const SheetColors* colors = sheetColorsOf(widget);
    if (!colors)
        return widget.palette();
    QPalette palette = colors->palette;
    palette.setCurrentColorGroup(widget.isEnabled() ? QPalette::Active : QPalette::Disabled);
    return palette;
}

void setLook(QWidget& widget, Look look, const QString& declarations)
{
    widget.setProperty(lookProperty, static_cast<int>(look));
    if (!declarations.isEmpty())
        widget.setProperty(declarationsProperty, declarations);
    if (sheetColorsOf(widget))
        applyLook(widget);
}

void applyLooks(QWidget& root)
{
    applyLook(root);
    const QWidgetList all = root.findChildren<QWidget*>();
    for (const QPointer<QWidget>& widget : QList<QPointer<QWidget>>(all.begin(), all.end())) {
        if (widget)
            applyLook(*widget);
    }
}

} // namespace inspeqt::detail
