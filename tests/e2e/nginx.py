"""The nginx example of docs/hosting.md, in front of a real server."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from programs import ROOT, call, reserved_port, wait_for

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]


def is_open(port):
    with socket.socket() as visitor:
        return visitor.connect_ex(("127.0.0.1", port)) == 0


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
        folders = "".join(f"{kind}_temp_path {kind};"
                          for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + folders + site.replace("127.0.0.1:24816", server.ready["http"]) + "}")
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_for(lambda: is_open(port), "nginx")
                yield server, port
            finally:
                nginx.terminate()
