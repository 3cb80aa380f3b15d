"""Problems for Canvas, Moodle and PrairieLearn, each written from the same closed inputs."""
