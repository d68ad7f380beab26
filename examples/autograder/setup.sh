#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Add any package that students may import.
apt-get install -y python3 python3-numpy
