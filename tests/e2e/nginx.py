"""The manual's nginx examples, in front of real servers."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from programs import ROOT, call, reserved_port, wait_for

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def example(language, page="hosting.md"):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


def is_open(address):
    with socket.socket() as visitor:
        return visitor.connect_ex(address) == 0


@contextmanager
def running_nginx(folder, configuration, address):
    """Waits until it listens at the TCP address."""
    folders = "".join(f"{kind}_temp_path {kind};"
                      for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        + configuration.replace("http {", "http { access_log off;" + folders))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(lambda: nginx.poll() is not None or is_open(address), "nginx")
            assert nginx.poll() is None
            yield
        finally:
            nginx.terminate()


@contextmanager
def behind_nginx(start_server, folder, *arguments, tls=False):
    """Yields the server, and the port of its proxy."""
    (folder / "server.ini").write_text(example("ini"))
    server = start_server("--config", folder / "server.ini", *arguments)
    secure = " ssl; ssl_certificate site.pem; ssl_certificate_key site.key" * tls
    if tls:
        call("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
             "-noenc", "-subj", "/CN=127.0.0.1", "-keyout", "site.key", "-out", "site.pem",
             cwd=folder)
    with reserved_port() as port:
        site = example("nginx").replace("listen 80", f"listen 127.0.0.1:{port}{secure}")
        site = site.replace("127.0.0.1:24816", server.ready["http"])
        with running_nginx(folder, "http {" + site + "}", ("127.0.0.1", port)):
            yield server, port
