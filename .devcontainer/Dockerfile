# The course needs x86-64, which Docker emulates on an Apple processor. ./course adds its own packages.
FROM --platform=linux/amd64 nvidia/cuda:12.9.1-devel-ubuntu24.04

# NVIDIA's runtime refuses to start the base image without a card, or with a driver older than 12.9.
# This one asks for no card, unless it is run with --gpus, and leaves ./course to judge the driver.
ENV NVIDIA_VISIBLE_DEVICES=void NVIDIA_DISABLE_REQUIRE=true

# The runtime would put these libraries in place of an older driver's, and they fail on a GeForce.
RUN rm -rf /usr/local/cuda/compat

RUN apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends git sudo \
  && echo 'ubuntu ALL=(root) NOPASSWD: ALL' >/etc/sudoers.d/ubuntu \
  && chmod 0440 /etc/sudoers.d/ubuntu
