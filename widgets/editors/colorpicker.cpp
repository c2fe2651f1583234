#include "editors/colorpicker.h"

#include "controls/fieldedit.h"
#include "controls/styling/stylesheets.h"
#include "controls/theme.h"
#include "editors/colorcontrols.h"
#include "model/messages.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

namespace inspeqt::detail {
namespace {

/// From 0 to 1; `fallback` for a grey.
double hueOf(double red, double green, double blue, double fallback)
{
    const auto [low, high] = std::minmax({red, green, blue});
    const double span = high - low;
    if (span == 0)
        return fallback;
    const double sector = high == red ? (green - blue) / span
        : high == green               ? 2 + (blue - red) / span
                                      : 4 + (red - green) / span;
    return std::fmod(sector + 6, 6) / 6;
}

} // namespace

ColorPicker::ColorPicker(const Rgba& original, Channels channels, QWidget* parent)
    : QWidget(parent)
    , m_original(original)
    , m_plane(new ShadePlane(this))
    , m_hueStrip(new ColorStrip(360, this))
    , m_alphaStrip(new ColorStrip(100, this))
    , m_comparison(new ComparisonButton(this))
    , m_hex(new QLineEdit(this))
{
    const Theme theme(*this);
    setLayoutDirection(parent->layoutDirection());
    setAccessibleName(Tr::tr("Color picker"));
    m_plane->setAccessibleName(Tr::tr("Saturation and value"));
    m_hueStrip->setAccessibleName(Tr::tr("Hue"));
    m_alphaStrip->setAccessibleName(Tr::tr("Alpha"));
    m_plane->setFixedHeight(10 * theme.unit);
    m_plane->setMinimumWidth(14 * theme.unit);
    if (channels == Opaque)
        m_alphaStrip->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(0);
    layout->addWidget(m_plane);
    layout->addWidget(m_hueStrip);
    layout->addWidget(m_alphaStrip);
    layout->addLayout(makeFooter());

    connect(m_plane, &ShadePlane::moved, this, &ColorPicker::takeTint);
    connect(m_hueStrip, &QSlider::valueChanged, this, [this] {
        m_hue = m_hueStrip->fraction();
        takeTint();
    });
    connect(m_alphaStrip, &QSlider::valueChanged, this, &ColorPicker::takeAlpha);
    connect(m_hex, &QLineEdit::textEdited, this, &ColorPicker::takeHex);
    connect(m_comparison, &QAbstractButton::clicked, this, &ColorPicker::revert);
    setColor(original);
    showHex();
    setFocusProxy(m_plane);
}

QLayout* ColorPicker::makeFooter()
{
    const Theme theme(*this);
    m_comparison->setAccessibleName(Tr::tr("Go back to the original color"));
    m_comparison->setToolTip(m_comparison->accessibleName());
    m_comparison->setFixedHeight(theme.fieldHeight);
    m_comparison->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_hex->setAccessibleName(Tr::tr("Hexadecimal"));
    m_hex->setFrame(false);
    if (sheetColorsOf(*this)) {
        setLook(*m_hex, Look::BareField,
                QStringLiteral("min-height: %1px;").arg(theme.fieldHeight));
        setLook(*m_plane, Look::Clear);
    } else {
        m_hex->setStyleSheet(QStringLiteral("QLineEdit { background: transparent; color: %1 }")
                                 .arg(theme.fieldText.name()));
    }
    m_hex->setLayoutDirection(Qt::LeftToRight);
    m_hex->setAlignment(Qt::AlignCenter);
    m_hex->setFixedHeight(theme.fieldHeight);
    m_hex->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* cancel = new PopupButton(Tr::tr("Cancel"), PopupButton::Plain, this);
    auto* accept = new PopupButton(Tr::tr("OK"), PopupButton::Default, this);
    connect(cancel, &QAbstractButton::clicked, this, &ColorPicker::canceled);
    for (PopupButton* button : {cancel, accept})
        connect(button, &QAbstractButton::clicked, this, &QWidget::close);

    auto* footer = new QGridLayout;
    const int margin = m_hueStrip->maximumHeight() / 2;
    footer->setContentsMargins(margin, theme.gap, margin, margin);
    footer->setSpacing(theme.gap);
    footer->addWidget(m_comparison, 0, 0);
    footer->addWidget(m_hex, 0, 1);
    footer->addWidget(cancel, 1, 0);
    footer->addWidget(accept, 1, 1);
    footer->setColumnStretch(0, 1);
    footer->setColumnStretch(1, 1);
    return footer;
}

Rgba ColorPicker::appliedTo(const Rgba& color) const
{
    Rgba result = m_tintIsSet ? m_color : color;
    result.channels[Rgba::alpha] = (m_alphaIsSet ? m_color : color).channels[Rgba::alpha];
    return result;
}

void ColorPicker::setColor(const Rgba& color)
{
    m_color = color;
    const double red = std::max(0.0, color.channels[0]);
    const double green = std::max(0.0, color.channels[1]);
    const double blue = std::max(0.0, color.channels[2]);
    const auto [low, high] = std::minmax({red, green, blue});
    m_hue = hueOf(red, green, blue, m_hue);
    m_plane->setShade(m_hue, high > 0 ? 1 - low / high : 0, high);
    updateControls();
}

void ColorPicker::takeTint()
{
    m_plane->setShade(m_hue, m_plane->saturation(), m_plane->value());
    m_color = Rgba::fromHsv(m_hue, m_plane->saturation(), m_plane->value(),
                            m_color.channels[Rgba::alpha]);
    m_tintIsSet = true;
    updateControls();
    showHex();
    Q_EMIT edited();
}

void ColorPicker::takeAlpha()
{
    m_color.channels[Rgba::alpha] = m_alphaStrip->fraction();
    m_alphaIsSet = true;
    updateControls();
    showHex();
    Q_EMIT edited();
}

void ColorPicker::takeHex()
{
    // On the way to six digits, four are no reason to change the alpha.
    const std::optional<Rgba> typed = m_beforeTyping.withHex(m_hex->text());
    if (typed) {
        Rgba color = *typed;
        if (m_alphaStrip->isHidden())
            color.channels[Rgba::alpha] = 1;
        m_tintIsSet = true;
        m_alphaIsSet = color.channels[Rgba::alpha] != m_original.channels[Rgba::alpha]
            || (Rgba::channelsIn(m_hex->text()) > Rgba::alpha && !m_alphaStrip->isHidden());
        setColor(color);
        Q_EMIT edited();
    }
    update();
}

void ColorPicker::revert()
{
    m_tintIsSet = false;
    m_alphaIsSet = false;
    setColor(m_original);
    showHex();
    Q_EMIT edited();
}

void ColorPicker::showHex()
{
    m_beforeTyping = m_color;
    m_hex->setText(m_color.hex());
    update();
}

void ColorPicker::updateControls()
{
    QList<QColor> hues;
    for (int sector = 0; sector <= 6; ++sector)
        hues += Rgba::fromHsv(sector / 6.0, 1, 1).toColor();
    m_hueStrip->present(m_hue, hues, Rgba::fromHsv(m_hue, 1, 1).toColor());

    const QColor color = m_color.toColor();
    const QColor clear(color.red(), color.green(), color.blue(), 0);
    m_alphaStrip->present(m_color.channels[Rgba::alpha], {clear, QColor(color.rgb())}, color);
    m_comparison->setColors(m_original.toColor(), color);
}

void ColorPicker::paintEvent(QPaintEvent*)
{
    const Theme theme(*this);
    QPainter painter(this);
    painter.fillRect(rect(), theme.hoverBorder);
    painter.fillRect(rect().adjusted(1, 1, -1, -1), theme.background);
    const QColor outline = m_hex->hasFocus() ? theme.accent : theme.border;
    theme.drawBox(painter, m_hex->geometry(), theme.field,
                  m_color.withHex(m_hex->text()) ? outline : theme.error);
}

void ColorPicker::keyPressEvent(QKeyEvent* event)
{
    if (!isEnterKey(*event))
        QWidget::keyPressEvent(event);
    else if (auto* button = qobject_cast<QAbstractButton*>(focusWidget()))
        button->click();
    else if (m_color.withHex(m_hex->text()))
        close();
}

} // namespace inspeqt::detail
