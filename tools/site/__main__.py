import argparse
from pathlib import Path

from tools.environment import interruptible
from tools.site.build import build

parser = argparse.ArgumentParser("python -m tools.site", description="Builds the static edition of Offtime.")
parser.add_argument("folder", type=Path, help="new, empty, or an earlier build")
folder = parser.parse_args().folder
with interruptible():
    print(f"Built in {folder}. A first visit fetches {build(folder) / 10**6:.1f} MB.")
