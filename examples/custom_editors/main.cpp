#include "curveedit.h"
#include "emitter.h"

#include <inspeqt/editorregistry.h>
#include <inspeqt/inspector.h>

#include <QApplication>
#include <QRandomGenerator>

using namespace inspeqt;

namespace {

void editCurve(EditorCell& cell)
{
    cell.setLineCount(4);
    cell.addWidget([](const EditorContext& context) { return new CurveEdit(context); });
}

/// No widget is needed where the panel's own parts will do.
void editSeed(EditorCell& cell)
{
    cell.addField(cell.handle());
    cell.addButton(QObject::tr("Roll"), [](const EditorContext& context) {
        return context.handle().setValue(QRandomGenerator::global()->bounded(10'000));
    });
}

void showParticleCount(EditorCell& cell)
{
    const std::optional<float> rate = cell.handle().member("rate").value<float>();
    const std::optional<float> lifetime = cell.handle().member("lifetime").value<float>();
    cell.addLabel(rate && lifetime ? QObject::tr("about %L1").arg(*rate * *lifetime, 0, 'f', 0)
                                   : QObject::tr("Mixed"));
}

void arrangeEmitter(PropertyLayout& layout)
{
    layout.moveBefore("lifetime", "rate");
    layout.setLabel("opacity", QObject::tr("Opacity over Life"));
    layout.addRow("Alive at Once", "Spawning", showParticleCount);
    if (layout.handle().member("rate").value<float>() == 0.0F)
        layout.hide("seed");
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    Emitter emitter;

    Inspector panel;
    panel.editors().addForType(typeOf<Curve>(), editCurve);
    panel.editors().addForProperty(*typeOf<Emitter>().findProperty("seed"), editSeed);
    panel.editors().addLayout(typeOf<Emitter>(), arrangeEmitter);
    panel.setObject(&emitter);
    panel.show();
    return QApplication::exec();
}
