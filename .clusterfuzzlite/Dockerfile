FROM gcr.io/oss-fuzz-base/base-builder:v1

# The image has CMake and zip. Its Ubuntu may have an xxHash from before 0.8, when XXH3 was not yet
# frozen, so the header comes from a release.
RUN git clone --depth 1 --branch v0.8.2 https://github.com/Cyan4973/xxHash /opt/xxhash
ENV CMAKE_INCLUDE_PATH=/opt/xxhash

COPY . $SRC/misdeal
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/misdeal
