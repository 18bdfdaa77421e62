#!/bin/bash
# Spark standalone with two workers, through its own scripts, from conda-forge's pyspark. scripts/server sets the variables.
# shellcheck disable=SC2154
export SPARK_HOME=$downloads/site-packages/pyspark SPARK_LOCAL_IP=127.0.0.1 SPARK_SCALA_VERSION=2.13
export SPARK_MASTER_OPTS=-Dspark.master.rest.enabled=false

fetch() {
    "$root/scripts/install-packages" curl unzip zstd
    if [ ! -f unpacked ]; then
        curl --fail --silent --show-error --location --output spark.conda \
            https://conda.anaconda.org/conda-forge/noarch/pyspark-4.1.1-pyhd8ed1ab_0.conda
        unzip -p spark.conda 'pkg-*' | tar --extract --zstd site-packages/pyspark/{bin,jars}
        chmod +x "$SPARK_HOME"/bin/*
        rm spark.conda
        touch unpacked
    fi
    "$stock/bin/javac" -proc:none -nowarn -cp "$SPARK_HOME/jars/*" -d classes "$here/Sales.java"
    "$stock/bin/jar" --create --file sales.jar -C classes .
}

start() {
    local run=("$SPARK_HOME/bin/spark-class") worker
    in_background master "${run[@]}" org.apache.spark.deploy.master.Master --host 127.0.0.1 --port "$port" --webui-port 0
    await grep "I have been elected leader" master.log
    for worker in 1 2; do
        in_background "worker$worker" "${run[@]}" org.apache.spark.deploy.worker.Worker --host 127.0.0.1 --webui-port 0 \
            --cores 1 --memory 1g --work-dir "$PWD/work$worker" "spark://127.0.0.1:$port"
    done
    await grep "Successfully registered" worker1.log
    await grep "Successfully registered" worker2.log
}

load() {
    "$SPARK_HOME/bin/spark-submit" --master "spark://127.0.0.1:$port" --conf spark.ui.enabled=false \
        --conf spark.local.dir="$PWD/local" --class Sales "$downloads/sales.jar" 2> driver.log
}
