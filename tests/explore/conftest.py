import pytest

import tsg
from tsg.formats.brackets import parse_brackets

# Beside the demo's: a verb in several forms, and expressions whose lemmas are not French.
_MWES = [
    "(VN (CLS Il) (MWV (V fait) (NC face)))",
    "(VN (CLS Elle) (MWV (V fait) (NC appel)))",
    "(VN (CLS Il) (MWV (V fait) (NC peur)))",
    "(VPinf (VN (MWV (VINF Faire) (NC part))))",
    "(VPinf (VN (MWV (VINF Faire) (NC usage))))",
    "(VPinf (VN (MWV (VINF Faire) (NC bloc))))",
    "(VN (CLS Il) (MWV (V fait) (DET l') (NC objet)))",
    "(NP (NPP Paul)) (VN (MWV (V fait) (DET l') (NC objet)))",
    "(VN (CLS On) (ADV ne) (MWV (V fait) (DET l') (NC objet)) (ADV pas))",
    "(VN (CLS Il) (V a) (MWV (VPP mis) (P en) (NC œuvre)))",
    "(VN (MWV (CLS Il) (CLR s') (V agit)))",
    "(NP (DET Des) (MWN (NC maux) (P de) (NC tête)))",
    "(NP (DET Les) (MWN (NC droits) (P de) (DET l') (NC homme)))",
    "(MWADV (P+D Au) (NC fur) (CC et) (P à) (NC mesure))",
    "(NP (ET Big) (ET Ben))",
    "(NP (DET Le) (MWN (NC juge) (P de) (NC paix)))",
    "(VN (V Voit) (CLS -il)) (NP (DET les) (PONCT \") (MWN (NC juges) (P d') (NC instruction))"
    ' (PONCT ")) (PONCT ?)',
]


@pytest.fixture(scope="session")
def small_treebank(demo_treebank):
    added = parse_brackets([f"(ROOT (SENT {phrases}))" for phrases in _MWES])
    return [*tsg.read_treebank(demo_treebank), *added]


@pytest.fixture(scope="session")
def small_model(small_treebank):
    """It has so many samples that, whatever the seed, some use each fragment that a test names."""
    return tsg.train(small_treebank, sweeps=60, samples=30, evidence=("grammar", "training"))
