#include "keyring.h"
#include "checks.h"
#include "support/documentbench.h"

#include <inspeqt/draft.h>
#include <inspeqt/script.h>

using namespace inspeqt;
using keyring::Keyring;

namespace {

RunResult press(Keyring& ring, const char* name)
{
    const Function& function = *typeOf<Keyring>().findFunction(name);
    const ParameterBlock block(function);
    if (function.name() == "logIn")
        block.set("code", std::string("4711-given"));
    return callInEditor(EditSession({Target::borrow(ring)}).handle(""), function, block.ref());
}

QString stateOf(const Bench& bench)
{
    return QString::fromUtf8(bench.panel.saveState());
}

} // namespace

class KeyringTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theSavedStateSpellsNoSecretKey()
    {
        Bench bench;
        {
            Keyring ring;
            bench.select(ring);
            bench.panel.expandAll();
            bench.panel.addFavorite("doors[\"sesame-door\"][0]");
            IQ_VERIFY_DISCREET(bench.shownLabels().join(u' '), "Favorites");
            IQ_VERIFY_OK(bench.panel.handle("doors").renameKey("sesame-door", "4711"));
            IQ_VERIFY_DISCREET(stateOf(bench), "hall");
            bench.panel.clear();
        }
        IQ_VERIFY_DISCREET(stateOf(bench), "hall");
    }

    void theSavedStateSpellsNoKeyThatASchemaHasSinceMadeSecret()
    {
        DocumentBench bench("{'o':{'sesame':[1]},'hall':[1]}");
        bench.panel.expandAll();
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load(json("{'properties':{'o':{'writeOnly':true}}}")));
        bench.document.setSchema(schema);
        bench.panel.refresh();
        IQ_VERIFY_DISCREET(stateOf(bench), "hall");
    }

    void aButtonsTextHasNoSecret()
    {
        Keyring ring;
        IQ_COMPARE_TEXT(press(ring, "address").text(), "ann:********@home");
        IQ_VERIFY_DISCREET(QString::fromStdString(press(ring, "issue").text()), "Home");
        IQ_VERIFY_DISCREET(allOf(press(ring, "logIn")), "was taken");
        IQ_COMPARE_TEXT(press(ring, "renew").text(), "from ******** to ********");
        IQ_COMPARE_TEXT(press(ring, "count").text(), "0");
    }

    void aPreviewThatIsRefusedAtItsEndIsNotQuoted()
    {
        Keyring ring;
        const PropertyHandle password = EditSession({Target::borrow(ring)}).handle("password");
        IQ_VERIFY_OK(password.setText("4711-new", EditPhase::Preview));
        ring.isLocked = true;
        IQ_VERIFY_DISCREET(allOf(password.commitPreview()), "too late");
    }

    void aValidatorQuotesNoSecretOfAStructBesideIt()
    {
        Keyring ring;
        ring.password = "other";
        IQ_VERIFY_DISCREET(allOf(EditSession({Target::borrow(ring)}).handle("title").setText("")),
                           "use a title");
    }

    void aDraftThatIsRefusedQuotesNoSecret()
    {
        Keyring ring;
        Draft draft(Target::borrow(ring));
        const EditSession session({draft.target()});
        IQ_VERIFY_OK(session.handle("password").setText("4711-new"));
        ring.isLocked = true;
        IQ_VERIFY_DISCREET(allOf(draft.apply()), "too late");
        IQ_VERIFY_OK(draft.revert());
        IQ_VERIFY_OK(session.handle("doors[\"sesame-door\"][0]").setValue(4711));
        ring.doors.clear();
        IQ_VERIFY_DISCREET(allOf(draft.apply()), "doors");
    }

    void aPinInADocumentFollowsItsElement()
    {
        DocumentBench bench("{'a':[{'n':1},{'n':2}]}");
        bench.panel.addFavorite("a[0].n");
        IQ_VERIFY_OK(EditSession({bench.document.target()}).handle("a").move(0, 1));
        bench.panel.refresh();
        QVERIFY(bench.panel.isFavorite("a[1].n"));
    }
};

IQ_TEST_CLASS(KeyringTest);
#include "keyringtest.moc"
